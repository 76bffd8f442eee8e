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
  - [21, barracks, 2]
  - [23, factory]
  - [24, refinery, 2]
  - [26, barracks_reactor]
  - [28, factory_tech_lab]
  - [30, siege_tank]
  - [44, starport]
  - [46, refinery, 4]
  - [52, fusion_core]
  - [52, starport_tech_lab]
  - [58, command_center, 3]
  - [62, barracks_tech_lab]
  - [64, stimpack]
  - [70, barracks, 3]
  - [84, starport, 2]
  - [88, refinery, 6]
  - [100, weapon_refit]
  - [110, barracks, 5]
  - [140, command_center, 4]
workers: 66
mix: {marine: 4.5, siege_tank: 2, battlecruiser: 3.5}
answers:
  air: {marine: 6, battlecruiser: 3, viking_fighter: 1}
guard: {130: 1, 200: 5, 260: 14, 320: 26, 380: 40}
attack_supply: 84
