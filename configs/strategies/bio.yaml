format: 1
name: bio
about: Marines with Stimpack and both upgrades on three bases, with Siege Tanks and Medivacs.
phases: {opening: 0, two bases: 30, three bases: 80}
steps:
  - [14, supply_depot]
  - [15, barracks]
  - [17, command_center, 2]
  - [18, marine]
  - [20, refinery]
  - [21, barracks, 3]
  - [24, barracks_tech_lab]
  - [25, stimpack]
  - [30, barracks_reactor]
  - [34, factory]
  - [36, refinery, 2]
  - [40, combat_shield]
  - [40, factory_tech_lab]
  - [72, command_center, 3]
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
  - [130, raven]
  - [140, command_center, 4]
workers: 68
mix: {marine: 6.5, marauder: 1, medivac: 0.7, siege_tank: 2.2}
answers:
  air: {marine: 8, viking_fighter: 1.5, medivac: 0.7}
guard: {130: 1, 200: 6, 250: 18, 300: 32, 350: 46, 390: 62, 425: 82}
attack_supply: 110
