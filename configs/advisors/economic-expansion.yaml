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
    also: true
  - when:
      race: [protoss, terran]  # A Hatchery also makes the army, so Zerg has them already.
      under_attack: false
      army_ratio: {above: 0.6}
      any:
        - {bases: 2, workers: {at_least: 36}}
        - {bases: 3, workers: {at_least: 58}}
        - {bases: 4, workers: {at_least: 66}, minerals: {above: 500}}
    then: {expand: now}
    why: The mineral lines are nearly full, and we are not far behind. Take another base.
    also: true
  - when: {race: zerg, any: [{army_supply: {below: 20}}, {lacks: roach_warren}]}
    then: {carry_on: true}
    why: Drones would take every larva, and the army needs them first.
  - when:
      bases: {at_least: 2}
      under_attack: false
      army_ratio: {above: 0.6}
      any: [{not: {enemy_style: rush}}, {odds: {above: 1.2}}]
    then: {workers: 72}
    why: Nothing threatens us yet, so fill the bases.
  - then: {carry_on: true}
    why: The economy is growing as fast as it safely can.
