format: 1
name: strategic-bold
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Make them answer you. While they are not pressing, leave the plan for flyers that outrange their
  army or hide from it, and strike as soon as there are enough. Hit whenever a fresh look shows
  that their army is the weaker, and have the answer to their next step before they take it.
rules:
  # When to strike.
  - when:
      any: [{count: {tempest: {at_least: 5}}}, {count: {banshee: {at_least: 6}}}]
      odds: {above: 1}
    then: {stance: attack}
    why: There are enough flyers. Strike before they have an answer.
    also: true
  - when:
      have: metabolic_boost
      lacks: lair
      army_supply: {at_least: 18}
      odds: {above: 1}
      not: {enemy_style: rush}
    then: {stance: attack}
    why: They have too little to stop Zerglings. Do not turn back.
    also: true
  - when:
      odds: {above: 1.7}
      army_supply: {at_least: 44}
      enemy_army_age: {below: 25}
      under_attack: false
    then: {stance: attack}
    why: We have just seen their army, and ours is much the stronger.
    also: true

  # What to make.
  - when:
      race: protoss
      any:
        - {have: fleet_beacon}
        - {workers: {at_least: 27}, army_ratio: {above: 0.6}, not: {enemy_style: rush}}
        - {workers: {at_least: 36}, army_ratio: {above: 0.7}}
    then: {units: tempest}
    why: They are giving us time for Tempests, which outrange all that they have.
  - when: {race: terran, enemy_race: terran, count: {banshee: {at_least: 1}}, lacks: banshee_cloak}
    then: {upgrade: banshee_cloak}
    why: Hide the Banshees from their Marines.
    also: true
  - when:
      race: terran
      enemy_race: terran
      enemy_air_share: {below: 0.3}
      workers: {at_least: 28}
      not: {enemy_style: rush, workers: {below: 40}}
    then: {units: banshee}
    why: Their Siege Tanks cannot shoot up.
  - when:
      race: terran
      any: [{have: fusion_core}, {workers: {at_least: 50}, army_supply: {at_least: 50}}]
    then: {units: [battlecruiser, siege_tank]}
    why: The army can cover a move to Battlecruisers.
  - when: {enemy_air_share: {above: 0.3}, anti_air_share: {below: 0.3}}
    then: {units: anti_air}
    why: They are going to the air. Mass what shoots up before they have a fleet.
  - when: {minerals: {above: 800}, gas: {above: 400}, odds: {above: 1}}
    then: {counter: next}
    why: The money is idle. Spend it on the answer to what they will do next.
  - then: {carry_on: true}
    why: The plan is sound, and it is not yet time to strike.
