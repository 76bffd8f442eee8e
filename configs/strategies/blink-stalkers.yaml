format: 1
name: blink-stalkers
about: Blink Stalkers and Zealots hold two bases, and attack with Colossi from three.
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
  - [38, gateway, 4]
  - [46, robotics_facility]
  - [50, charge]
  - [54, nexus, 3]
  - [60, assimilator, 3]
  - [62, robotics_bay]
  - [66, observer]
  - [70, gateway, 6]
  - [72, colossus]
  - [76, assimilator, 4]
  - [78, extended_thermal_lance]
  - [84, forge]
  - [86, protoss_ground_weapons_level_1]
  - [96, robotics_facility, 2]
  - [100, assimilator, 6]
  - [110, gateway, 9]
  - [130, nexus, 4]
workers: 68
mix: {stalker: 2.2, zealot: 4.5, immortal: 0.7, colossus: 3}
answers:
  air: {stalker: 1}
  armored: {zealot: 5, stalker: 1.5, immortal: 1.5, colossus: 2.5}
  light: {zealot: 4.5, stalker: 1.2, colossus: 4}
guard: {150: 2, 200: 8, 250: 18, 300: 30, 350: 46, 400: 62, 445: 80}
attack_supply: 80
attack_odds: 1.2
