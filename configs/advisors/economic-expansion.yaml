format: 1
name: economic-expansion
role: economic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Income decides games. Never stop making workers, take the next base before this one is full, and
  treat money in the bank as a base that has not been started yet.
rules:
  - when: {moment: [supply_block, supply_block_imminent]}
    then: {build: supply}
    why: Every second without supply is a worker that we never get.
  - when: {under_attack: true}
    then: {build: production}
    why: No base can go down under attack. Turn the money into production.
  - when: {moment: bases_saturated, bases: 1, minute: {below: 2}}
    then: {workers: 26}
    why: Keep making workers. The next base will need them.
  - when:
      saturation: {above: 0.85}
      bases: {below: 5}
      army_supply: {at_least: 44}
      army_ratio: {above: 1}
    then: {expand: now}
    why: The mineral lines are nearly full, and we are not behind. Take another base.
  - when: {saturation: {above: 0.85}, enemy_temper: greedy}
    then: {expand: now}
    why: They are taking bases, and we must not fall behind.
  - when: {moment: unspent_bank, bases: {below: 4}, army_ratio: {above: 0.8}}
    then: {expand: now}
    why: We are safe and the money is idle, so buy a base with it.
  - when: {moment: bases_saturated}
    then: {workers: 60}
    why: The next base will need workers from its first second.
  - then: {build: production}
    why: We earn more than we can spend. Add production.
