format: 1
name: lurkers
about: Three quick bases behind Roaches, then Lurkers and Infestors from four.
phases: {opening: 0, roaches: 40, lurkers: 100}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [19, extractor]
  - [20, zergling, 2]
  - [28, hatchery, 3]
  - [30, lair]
  - [34, roach_warren]
  - [38, queen, 4]
  - [42, extractor, 3]
  - [46, hydralisk_den]
  - [52, extractor, 5]
  - [54, lurker_den]
  - [60, metabolic_boost]
  - [66, extractor, 6]
  - [76, evolution_chamber]
  - [78, zerg_missile_weapons_level_1]
  - [90, hatchery, 4]
  - [100, overseer]
  - [110, extractor, 8]
  - [120, infestation_pit]
  - [130, evolution_chamber, 2]
  - [160, hatchery, 5]
  - [170, extractor, 10]
workers: 72
mix: {roach: 2.5, zergling: 1, hydralisk: 1, lurker: 5, infestor: 0.7}
answers:
  air: {hydralisk: 8, infestor: 1.5}
  light: {roach: 2.5, zergling: 0.5, hydralisk: 1, lurker: 4.5, infestor: 1.5}
guard: {200: 8, 250: 14, 300: 28, 345: 48, 400: 64}
attack_supply: 100
