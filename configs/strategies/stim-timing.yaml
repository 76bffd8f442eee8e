format: 1
name: stim-timing
about: Five Barracks on two bases, which attack as Stimpack and Combat Shield finish.
phases: {opening: 0, attack: 60, three bases: 100}
steps:
  - [14, supply_depot]
  - [15, barracks]
  - [17, command_center, 2]
  - [18, marine]
  - [20, refinery]
  - [21, barracks, 3]
  - [24, barracks_tech_lab]
  - [25, stimpack]
  - [28, barracks_tech_lab, 2]
  - [30, barracks_reactor]
  - [34, combat_shield]
  - [42, barracks, 5]
  - [48, engineering_bay]
  - [50, terran_infantry_weapons_level_1]
  - [56, refinery, 2]
  - [84, factory]
  - [90, command_center, 3]
  - [96, refinery, 3]
  - [100, starport]
  - [104, factory_tech_lab]
  - [120, refinery, 4]
workers: 56
mix: {marine: 8, marauder: 1.2, medivac: 0.6, siege_tank: 1.2}
answers:
  air: {marine: 8, viking_fighter: 1, medivac: 0.7}
guard: {130: 1, 200: 6, 250: 18, 300: 32, 340: 48}
attack_supply: 40
attack_odds: 1.2
