format: 1
name: bio
about: Marines, Marauders and Medivacs with Stimpack and both upgrades, on three bases.
phases: {opening: 0, two bases: 30, three bases: 80}
steps:
  - [14, supply_depot]
  - [15, barracks]
  - [16, refinery]
  - [19, command_center, 2]
  - [20, barracks_reactor]
  - [21, barracks, 3]
  - [24, barracks_tech_lab, 2]
  - [26, stimpack]
  - [30, refinery, 2]
  - [34, combat_shield]
  - [40, engineering_bay]
  - [42, factory]
  - [44, terran_infantry_weapons_level_1]
  - [48, refinery, 3]
  - [52, starport]
  - [56, command_center, 3]
  - [58, factory_tech_lab]
  - [66, barracks, 5]
  - [76, refinery, 4]
  - [84, engineering_bay, 2]
  - [90, armory]
  - [104, refinery, 5]
  - [110, barracks, 8]
  - [140, command_center, 4]
workers: 66
mix: {marine: 5, marauder: 3, medivac: 1.2, siege_tank: 1}
answers:
  air: {marine: 7, viking_fighter: 2.5, medivac: 1}
  armored: {marine: 4, marauder: 3.5, medivac: 1.2, siege_tank: 1.5}
  light: {marine: 6.5, marauder: 1.5, medivac: 1.2, siege_tank: 1.2}
guard: {130: 1, 200: 6, 260: 16, 320: 30, 380: 46}
attack_supply: 80
