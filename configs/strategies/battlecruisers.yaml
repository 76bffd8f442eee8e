format: 1
name: battlecruisers
about: Siege Tanks and Marines hold two bases, until Battlecruisers join them from three.
phases: {opening: 0, tanks: 30, battlecruisers: 80}
steps:
  - [14, supply_depot]
  - [15, barracks]
  - [17, command_center, 2]
  - [18, marine]
  - [19, refinery]
  - [21, barracks, 3]
  - [24, barracks_tech_lab]
  - [26, stimpack]
  - [28, factory]
  - [30, refinery, 2]
  - [32, barracks_reactor]
  - [36, factory_tech_lab]
  - [40, siege_tank]
  - [56, refinery, 4]
  - [60, starport]
  - [66, fusion_core]
  - [68, starport_tech_lab]
  - [76, command_center, 3]
  - [100, starport, 2]
  - [104, refinery, 6]
  - [116, weapon_refit]
  - [110, barracks, 5]
  - [140, command_center, 4]
workers: 68
mix: {marine: 4.5, siege_tank: 2, battlecruiser: 3.5}
answers:
  air: {marine: 6, battlecruiser: 3, viking_fighter: 1}
guard: {130: 1, 200: 6, 250: 16, 300: 30, 350: 44, 390: 58, 425: 74}
attack_supply: 100
