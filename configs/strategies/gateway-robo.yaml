format: 1
name: gateway-robo
about: Immortals behind Zealots with Charge on two bases, then Colossi on three.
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
  - [26, robotics_facility]
  - [28, assimilator, 2]
  - [30, gateway, 2]
  - [34, immortal]
  - [38, twilight_council]
  - [40, charge]
  - [42, nexus, 3]
  - [50, gateway, 4]
  - [52, assimilator, 3]
  - [56, robotics_bay]
  - [60, observer]
  - [64, gateway, 6]
  - [66, assimilator, 4]
  - [68, colossus]
  - [72, forge]
  - [74, extended_thermal_lance]
  - [76, protoss_ground_weapons_level_1]
  - [90, robotics_facility, 2]
  - [96, assimilator, 5]
  - [112, gateway, 9]
  - [124, observer, 2]
  - [130, nexus, 4]
workers: 68

# Shares of the army's supply. It moves towards each answer as such enemies are seen.
mix: {zealot: 5, stalker: 0.7, immortal: 1, colossus: 3.5}
answers:
  air: {stalker: 1}
  armored: {zealot: 5, immortal: 2, colossus: 3, stalker: 0.7}
  light: {zealot: 5, colossus: 4.5, stalker: 0.5}

# By this second, this much supply of army before anything else.
guard: {160: 2, 210: 4, 265: 14, 315: 28, 360: 44, 410: 64, 445: 84}
attack_supply: 84
attack_odds: 1.2
retreat_odds: 0.85
