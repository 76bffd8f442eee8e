format: 1
name: economic-expansion
role: economic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Income decides games. Never stop making workers, take the next base before this one is full, and
  treat money in the bank as a base that has not been started yet.
rules:
  - when: {moment: supply_block}
    then: {build: supply}
    why: Every second without supply is a worker that we never get.
  - when:
      saturation: {above: 0.9}
      army_ratio: {above: 1.1}
      army_supply: {at_least: 16}
      bases: {below: 5}
    then: {expand: now}
    why: The mineral lines are nearly full, and we are not behind. Take another base.
    also: true
  - when:
      bases: {at_least: 3}
      army_ratio: {above: 1.5}
      army_supply: {at_least: 40}
      under_attack: false
    then: {workers: 74}
    why: The army is large enough for now, so fill the bases.
  - when: {moment: unspent_bank}
    then: {build: production}
    why: We earn more than we can spend.
  - then: {carry_on: true}
    why: The economy is growing as fast as it safely can.
