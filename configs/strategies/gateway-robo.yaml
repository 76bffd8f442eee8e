format: 1
name: gateway-robo
about: A safe expansion, Immortals, then Colossi behind Zealots and Stalkers on three bases.
phases: {opening: 0, two bases: 36, three bases: 90}

# [supply, product, how many in all]. What is lost is made again.
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, cybernetics_core]
  - [20, nexus, 2]
  - [21, stalker]
  - [23, warp_gate_research]
  - [26, gateway, 2]
  - [27, assimilator, 2]
  - [30, robotics_facility]
  - [34, shield_battery]
  - [36, immortal]
  - [42, gateway, 3]
  - [44, observer]
  - [52, robotics_bay]
  - [54, assimilator, 4]
  - [60, colossus]
  - [62, gateway, 4]
  - [66, extended_thermal_lance]
  - [70, nexus, 3]
  - [70, forge]
  - [72, protoss_ground_weapons_level_1]
  - [76, twilight_council]
  - [78, charge]
  - [80, sentry]
  - [84, robotics_facility, 2]
  - [90, gateway, 5]
  - [100, assimilator, 6]
  - [104, protoss_ground_weapons_level_2]
  - [116, blink]
  - [120, gateway, 7]
  - [124, observer, 2]
  - [140, nexus, 4]
  - [140, protoss_ground_armors_level_1]
  - [150, protoss_ground_weapons_level_3]
  - [160, protoss_ground_armors_level_2]
  - [180, protoss_ground_armors_level_3]
workers: 68

# Shares of the army's supply. It moves towards each answer as such enemies are seen.
mix: {stalker: 3, zealot: 2.5, immortal: 1.5, colossus: 3}
answers:
  air: {stalker: 1}
  armored: {immortal: 3, colossus: 2.5, zealot: 2.5, stalker: 2}
  light: {colossus: 4.5, zealot: 3.5, stalker: 2}

# By this second, this much supply of army before anything else.
guard: {150: 2, 190: 6, 230: 12, 280: 20, 330: 32, 400: 46}
attack_supply: 70
attack_odds: 1.3
retreat_odds: 0.85
