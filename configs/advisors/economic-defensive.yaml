format: 1
name: economic-defensive
role: economic
disposition: {risk: measured, rule_following: strict}
persona: >
  A base that cannot be held is a gift to the enemy. Spend on the army while theirs is the larger,
  and grow as soon as it is safe, above all once a rush has been held.
rules:
  - when: {moment: supply_block}
    then: {build: supply}
    why: Production stops without supply. Fix that first.
    also: true
  - when:
      enemy_style: rush
      bases: 1
      under_attack: false
      odds: {above: 1.1}
      army_supply: {at_least: 16}
    then: {expand: now}
    why: The rush is held. Take the natural before they do.
    also: true
  - when:
      enemy_style: rush
      workers: {below: 40}
      under_attack: false
      odds: {above: 1.2}
      army_supply: {at_least: 20}
    then: {workers: 44}
    why: The army is enough, so make up the workers that the rush cost us.
  - when: {army_ratio: {below: 0.6}, bases: {at_least: 2}, army_supply: {at_least: 10}}
    then: {expand: hold}
    why: Their army is much the larger. Spend on ours, and not on another base.
  - when: {moment: unspent_bank, minerals: {above: 700}}
    then: {build: production}
    why: We have too little production for our income.
  - when: {odds: {above: 1.3}, army_supply: {at_least: 44}, under_attack: false}
    then: {workers: 70}
    why: The army can cover us while the bases fill.
  - then: {carry_on: true}
    why: What we have is being spent.
