format: 1
name: blink-stalkers
about: Blink Stalkers that attack from two bases, with Charge and Colossi to follow.
phases: {opening: 0, blink: 44, three bases: 96}
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, cybernetics_core]
  - [20, nexus, 2]
  - [21, stalker]
  - [22, assimilator, 2]
  - [23, warp_gate_research]
  - [26, twilight_council]
  - [28, gateway, 3]
  - [30, blink]
  - [38, gateway, 5]
  - [56, charge]
  - [62, robotics_facility]
  - [66, observer]
  - [70, nexus, 3]
  - [76, assimilator, 4]
  - [80, forge]
  - [82, protoss_ground_weapons_level_1]
  - [92, robotics_bay]
  - [100, gateway, 8]
  - [110, assimilator, 6]
  - [140, nexus, 4]
workers: 64
mix: {stalker: 3.5, zealot: 3.5, immortal: 1, colossus: 2}
answers:
  air: {stalker: 1}
  armored: {zealot: 5, stalker: 2, immortal: 2, colossus: 1}
  light: {zealot: 4.5, stalker: 2, colossus: 3.5}
guard: {150: 2, 200: 8, 240: 18, 280: 30, 330: 44, 390: 62, 440: 82}
attack_supply: 24
attack_odds: 1.2
