format: 1
name: bio
about: Marines with Stimpack and both upgrades on three bases, with Siege Tanks and Medivacs.
phases: {opening: 0, two bases: 30, three bases: 80}
steps:
  - [14, supply_depot]
  - [15, barracks]
  - [16, refinery]
  - [19, marine]
  - [20, command_center, 2]
  - [21, barracks_reactor]
  - [23, barracks, 2]
  - [26, barracks_tech_lab]
  - [27, stimpack]
  - [30, barracks, 3]
  - [38, factory]
  - [40, refinery, 2]
  - [44, combat_shield]
  - [46, factory_tech_lab]
  - [50, command_center, 3]
  - [54, engineering_bay]
  - [56, terran_infantry_weapons_level_1]
  - [58, refinery, 3]
  - [66, barracks, 5]
  - [76, starport]
  - [80, refinery, 4]
  - [90, engineering_bay, 2]
  - [96, armory]
  - [104, refinery, 5]
  - [106, factory, 2]
  - [110, barracks, 7]
  - [140, command_center, 4]
workers: 64
mix: {marine: 6.5, marauder: 1, medivac: 0.7, siege_tank: 2.2}
answers:
  air: {marine: 8, viking_fighter: 1.5, medivac: 0.7}
guard: {130: 1, 200: 5, 260: 14, 320: 28, 380: 44}
attack_supply: 80
