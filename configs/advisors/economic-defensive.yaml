format: 1
name: economic-defensive
role: economic
disposition: {risk: measured, rule_following: strict}
persona: >
  A base that cannot be held is a gift to the enemy. Fill the bases that you have, spend everything
  that they bring, and expand only when the army can cover the new ground.
rules:
  - when: {moment: supply_block}
    then: {build: supply}
    why: Production stops without supply. Fix that first.
  - when: {moment: unspent_bank, gas: {below: 100}, production_per_base: {at_least: 3}}
    then: {build: gas}
    why: Minerals pile up because we are short of gas.
  - when: {moment: unspent_bank}
    then: {build: production}
    why: We have too little production for our income.
  - when: {army_ratio: {below: 0.7}, bases: {at_least: 2}, army_supply: {at_least: 10}}
    then: {expand: hold}
    why: Their army is much the larger. Spend on ours, and not on another base.
  - when:
      saturation: {above: 0.95}
      odds: {above: 1.5}
      army_supply: {at_least: 50}
      bases: {below: 5}
    then: {expand: now}
    why: Our bases are full, and the army can cover another.
  - then: {carry_on: true}
    why: What we have is being spent.
