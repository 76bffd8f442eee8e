format: 1
name: zergling-flood
about: Zerglings with speed from three Hatcheries, with Roaches and Lurkers to follow.
phases: {opening: 0, flood: 50, lair: 110}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [18, extractor]
  - [20, zergling, 2]
  - [22, metabolic_boost]
  - [28, hatchery, 3]
  - [34, queen, 3]
  - [44, evolution_chamber]
  - [46, zerg_melee_weapons_level_1]
  - [56, zerg_ground_armors_level_1]
  - [60, roach_warren]
  - [70, hatchery, 4]
  - [74, queen, 4]
  - [76, lair]
  - [80, extractor, 3]
  - [86, infestation_pit]
  - [90, hydralisk_den]
  - [96, extractor, 5]
  - [100, lurker_den]
  - [110, overseer]
  - [116, extractor, 6]
workers: 66
mix: {zergling: 4.5, roach: 2, hydralisk: 1, lurker: 3, infestor: 0.7}
answers:
  air: {hydralisk: 7, zergling: 3}
  light: {zergling: 5, roach: 2, hydralisk: 0.5, lurker: 2, infestor: 2}
guard: {190: 30, 230: 48, 280: 60}
attack_supply: 20
attack_odds: 1.1
