format: 1
name: blink-stalkers
about: Blink Stalkers that attack from two bases, with Charge and Immortals to follow.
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
  - [27, twilight_council]
  - [28, gateway, 2]
  - [32, blink]
  - [38, gateway, 4]
  - [46, shield_battery]
  - [52, assimilator, 3]
  - [56, gateway, 5]
  - [64, robotics_facility]
  - [68, observer]
  - [84, nexus, 3]
  - [88, forge]
  - [90, protoss_ground_weapons_level_1]
  - [92, assimilator, 5]
  - [96, charge]
  - [110, robotics_bay]
  - [116, extended_thermal_lance]
  - [120, protoss_ground_weapons_level_2]
  - [140, nexus, 4]
  - [150, protoss_ground_weapons_level_3]
workers: 62
mix: {stalker: 6.5, zealot: 1, immortal: 1, colossus: 1.5}
answers:
  air: {stalker: 1}
  armored: {stalker: 5, immortal: 3, zealot: 2}
  light: {stalker: 4, zealot: 3, colossus: 3}
guard: {150: 2, 200: 6, 250: 12, 300: 24, 350: 36}
attack_supply: 32
attack_odds: 1.2
