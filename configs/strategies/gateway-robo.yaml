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
  - [26, twilight_council]
  - [28, gateway, 2]
  - [30, charge]
  - [32, robotics_facility]
  - [34, assimilator, 2]
  - [38, gateway, 4]
  - [40, immortal]
  - [46, gateway, 6]
  - [54, forge]
  - [56, protoss_ground_weapons_level_1]
  - [60, observer]
  - [72, nexus, 3]
  - [76, assimilator, 4]
  - [84, robotics_bay]
  - [92, colossus]
  - [94, extended_thermal_lance]
  - [104, robotics_facility, 2]
  - [108, assimilator, 5]
  - [112, gateway, 9]
  - [124, observer, 2]
  - [140, nexus, 4]
workers: 62

# Shares of the army's supply. It moves towards each answer as such enemies are seen.
mix: {zealot: 6, stalker: 0.7, immortal: 1.5, colossus: 2.5}
answers:
  air: {stalker: 1}
  armored: {zealot: 6, immortal: 2.5, colossus: 1.8, stalker: 0.7}
  light: {zealot: 6.5, colossus: 3, stalker: 0.5, immortal: 0.5}

# By this second, this much supply of army before anything else.
guard: {160: 2, 210: 6, 260: 16, 310: 32, 355: 52, 410: 72}
attack_supply: 46
attack_odds: 1.2
retreat_odds: 0.85
