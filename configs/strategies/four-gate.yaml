format: 1
name: four-gate
about: Four Warp Gates on one base and an early attack. It expands only behind it.
phases: {opening: 0, attack: 40, expansion: 64}
steps:
  - [14, pylon]
  - [15, gateway]
  - [16, assimilator]
  - [17, gateway, 2]
  - [19, cybernetics_core]
  - [21, warp_gate_research]
  - [22, assimilator, 2]
  - [28, gateway, 4]
  - [46, nexus, 2]
  - [52, twilight_council]
  - [54, charge]
  - [66, robotics_facility]
  - [72, observer]
  - [74, gateway, 6]
  - [76, assimilator, 3]
  - [84, forge]
  - [86, protoss_ground_weapons_level_1]
  - [90, nexus, 3]
  - [104, robotics_bay]
  - [108, assimilator, 5]
workers: 62
mix: {zealot: 5, stalker: 2.5, immortal: 1.5, colossus: 1.5}
answers:
  air: {stalker: 1}
guard: {150: 4, 200: 12, 240: 22}
attack_supply: 18
attack_odds: 1.1
retreat_odds: 0.8
