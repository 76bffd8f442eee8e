format: 1
name: chargelot-archon
about: An early third base, then Zealots with Charge, Archons and Psionic Storm.
phases: {opening: 0, three bases: 50, templar: 96}
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, nexus, 2]
  - [20, cybernetics_core]
  - [21, stalker]
  - [23, warp_gate_research]
  - [28, gateway, 2]
  - [30, assimilator, 2]
  - [32, shield_battery]
  - [34, twilight_council]
  - [38, charge]
  - [46, nexus, 3]
  - [50, gateway, 4]
  - [54, forge]
  - [56, protoss_ground_weapons_level_1]
  - [58, assimilator, 4]
  - [64, templar_archive]
  - [70, psi_storm_tech]
  - [74, gateway, 6]
  - [82, robotics_facility]
  - [86, observer]
  - [90, assimilator, 6]
  - [96, protoss_ground_weapons_level_2]
  - [104, gateway, 9]
  - [120, protoss_ground_armors_level_1]
  - [130, nexus, 4]
  - [140, protoss_ground_weapons_level_3]
  - [160, protoss_ground_armors_level_2]
workers: 68
mix: {zealot: 4.5, archon: 3, stalker: 1.5, immortal: 1}
answers:
  air: {stalker: 6, archon: 4}
  armored: {zealot: 4, immortal: 3, archon: 2.5, stalker: 0.5}
guard: {150: 2, 220: 6, 280: 14, 340: 26, 420: 46}
attack_supply: 70
