format: 1
name: chargelot-archon
about: Zealots with Charge from seven Gateways on two bases, then Archons behind the attack.
phases: {opening: 0, charge: 44, templar: 100}
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, nexus, 2]
  - [20, cybernetics_core]
  - [21, stalker]
  - [23, warp_gate_research]
  - [26, twilight_council]
  - [28, gateway, 2]
  - [30, charge]
  - [36, gateway, 4]
  - [40, forge]
  - [42, protoss_ground_weapons_level_1]
  - [46, gateway, 7]
  - [60, assimilator, 2]
  - [80, nexus, 3]
  - [90, assimilator, 4]
  - [96, templar_archive]
  - [104, robotics_facility]
  - [108, observer]
  - [120, assimilator, 6]
  - [140, nexus, 4]
workers: 56
mix: {zealot: 7, archon: 1.5, stalker: 0.7, immortal: 1}
answers:
  air: {stalker: 6, archon: 3, zealot: 1}
guard: {160: 2, 210: 6, 260: 16, 300: 32, 340: 52}
attack_supply: 40
attack_odds: 1.2
