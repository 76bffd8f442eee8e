format: 1
name: zergling-flood
about: Upgraded Zerglings from four Hatcheries, with Roaches and Hydralisks to follow.
phases: {opening: 0, flood: 50, lair: 110}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [18, extractor]
  - [20, zergling, 2]
  - [22, metabolic_boost]
  - [28, hatchery, 3]
  - [34, evolution_chamber]
  - [36, zerg_melee_weapons_level_1]
  - [50, hatchery, 4]
  - [54, queen, 5]
  - [56, zerg_ground_armors_level_1]
  - [70, roach_warren]
  - [80, lair]
  - [84, extractor, 3]
  - [110, hydralisk_den]
  - [120, extractor, 5]
workers: 56
mix: {zergling: 6, roach: 2.5, hydralisk: 1.5}
answers:
  air: {hydralisk: 7, zergling: 3}
guard: {200: 10, 235: 40, 280: 56}
attack_supply: 26
attack_odds: 1.1
