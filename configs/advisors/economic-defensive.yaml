format: 1
name: economic-defensive
role: economic
disposition: {risk: measured, rule_following: strict}
persona: >
  A base that cannot be held is a gift to the enemy. Fill the bases that you have, spend everything
  that they bring, and expand only when the army can cover the new ground.
rules:
  - when: {moment: [supply_block, supply_block_imminent]}
    then: {build: supply}
    why: Production stops without supply. Fix that first.
  - when: {moment: bases_saturated, bases: 1}
    then: {workers: 22}
    why: Fill the base that we have, gas and all, and no more.
  - when: {moment: bases_saturated, bases: 2, enemy_bases: {below: 3}, army_supply: {below: 44}}
    then: {expand: hold}
    why: Two full bases match theirs. Build the army that can cover a third.
  - when: {enemy_temper: aggressive, army_ratio: {below: 0.9}}
    then: {expand: hold}
    why: Their army is the bigger one. Spend on units, not on another base.
  - when: {moment: bases_saturated, bases: {below: 4}, army_supply: {at_least: 60}}
    then: {expand: now}
    why: Our bases are full and the army can cover another.
  - when:
      moment: unspent_bank
      gas: {below: 100}
      saturation: {above: 0.8}
      production_per_base: {at_least: 3}
    then: {build: gas}
    why: Minerals pile up because we are short of gas.
  - when: {production_per_base: {below: 3.5}}
    then: {build: production}
    why: We have too little production for our income.
  - then: {build: static_defence, upgrade: armor}
    why: Production is ample, so put the spare money into safety.
