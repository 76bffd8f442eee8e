format: 1
name: gateway-robo
about: A safe expansion, Immortals, then Colossi behind Zealots and Stalkers on three bases.
phases: {opening: 0, two bases: 36, three bases: 90}

# [supply, product, how many in all]. What is lost is made again.
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, nexus, 2]
  - [20, cybernetics_core]
  - [21, stalker]
  - [23, warp_gate_research]
  - [27, robotics_facility]
  - [28, gateway, 2]
  - [30, assimilator, 2]
  - [34, immortal]
  - [38, twilight_council]
  - [42, charge]
  - [44, observer]
  - [44, gateway, 5]
  - [52, forge]
  - [54, protoss_ground_weapons_level_1]
  - [58, assimilator, 3]
  - [62, robotics_bay]
  - [70, nexus, 3]
  - [74, gateway, 7]
  - [78, assimilator, 4]
  - [80, colossus]
  - [82, extended_thermal_lance]
  - [92, robotics_facility, 2]
  - [100, assimilator, 5]
  - [110, gateway, 9]
  - [124, observer, 2]
  - [140, nexus, 4]
workers: 62

# Shares of the army's supply. It moves towards each answer as such enemies are seen.
mix: {zealot: 5, stalker: 1, immortal: 1.5, colossus: 2.5}
answers:
  air: {stalker: 1}
  armored: {zealot: 5, immortal: 2.5, colossus: 1.8, stalker: 0.7}
  light: {zealot: 5.5, colossus: 3.5, stalker: 0.7, immortal: 0.3}

# By this second, this much supply of army before anything else.
guard: {160: 2, 210: 6, 260: 16, 310: 32, 355: 52, 410: 72}
attack_supply: 56
attack_odds: 1.3
retreat_odds: 0.85
