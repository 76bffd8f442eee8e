format: 1
name: roach-hydra
about: Three quick bases behind Zerglings and Roaches, then Hydralisks and Lurkers.
phases: {opening: 0, roaches: 40, hydralisks: 100}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [19, extractor]
  - [20, zergling, 2]
  - [28, hatchery, 3]
  - [30, metabolic_boost]
  - [36, roach_warren]
  - [48, lair]
  - [52, extractor, 3]
  - [56, evolution_chamber]
  - [58, zerg_missile_weapons_level_1]
  - [70, hydralisk_den]
  - [72, extractor, 5]
  - [90, lurker_den]
  - [100, hatchery, 4]
  - [104, evolution_chamber, 2]
  - [110, extractor, 6]
  - [150, extractor, 8]
workers: 68
mix: {roach: 3.5, zergling: 1.5, hydralisk: 2, lurker: 3}
answers:
  air: {hydralisk: 1}
guard: {200: 8, 250: 16, 300: 28, 360: 44, 420: 60}
attack_supply: 100
