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
  - [34, roach_warren]
  - [42, lair]
  - [46, extractor, 3]
  - [54, hydralisk_den]
  - [58, extractor, 5]
  - [66, lurker_den]
  - [80, evolution_chamber]
  - [82, zerg_missile_weapons_level_1]
  - [96, extractor, 6]
  - [104, overseer]
  - [110, hatchery, 4]
  - [124, infestation_pit]
  - [130, extractor, 8]
workers: 66
mix: {roach: 3.5, zergling: 1, hydralisk: 1.5, lurker: 3.5, infestor: 0.6}
answers:
  air: {hydralisk: 8, infestor: 1}
guard: {200: 8, 250: 16, 300: 32, 345: 54, 400: 70}
attack_supply: 115
