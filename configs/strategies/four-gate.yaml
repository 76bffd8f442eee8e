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
  - [54, nexus, 2]
  - [60, twilight_council]
  - [62, blink]
  - [68, robotics_facility]
  - [72, observer]
  - [76, assimilator, 4]
  - [84, forge]
  - [86, protoss_ground_weapons_level_1]
  - [90, charge]
  - [100, nexus, 3]
  - [120, protoss_ground_weapons_level_2]
workers: 56
mix: {stalker: 5, zealot: 3, immortal: 2}
answers:
  air: {stalker: 1}
  light: {zealot: 5, stalker: 4, immortal: 1}
guard: {150: 4, 200: 12, 240: 20}
attack_supply: 16
attack_odds: 1.1
retreat_odds: 0.8
