format: 1
name: roach-timing
about: Roaches and Zerglings from three bases at six minutes, with Infestors behind them.
phases: {opening: 0, attack: 70, infestors: 130}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [18, extractor]
  - [20, zergling, 2]
  - [24, metabolic_boost]
  - [28, hatchery, 3]
  - [34, roach_warren]
  - [38, lair]
  - [42, evolution_chamber]
  - [44, zerg_missile_weapons_level_1]
  - [46, extractor, 3]
  - [52, glial_reconstitution]
  - [90, overseer]
  - [100, hatchery, 4]
  - [110, infestation_pit]
  - [112, extractor, 5]
  - [130, hydralisk_den]
workers: 52
mix: {roach: 6, zergling: 2, ravager: 1, hydralisk: 1.5, infestor: 0.6}
answers:
  air: {hydralisk: 8, infestor: 1}
guard: {200: 8, 250: 16, 300: 32, 340: 56, 380: 80}
attack_supply: 64
