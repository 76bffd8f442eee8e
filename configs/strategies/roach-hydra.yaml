format: 1
name: roach-hydra
about: Three bases behind Roaches, then Hydralisks and Ravagers with both upgrades.
phases: {opening: 0, roaches: 40, hydralisks: 100}
steps:
  - [16, hatchery, 2]
  - [18, extractor]
  - [17, spawning_pool]
  - [20, zergling, 2]
  - [32, roach_warren]
  - [36, hatchery, 3]
  - [40, lair]
  - [46, extractor, 2]
  - [48, evolution_chamber]
  - [50, zerg_missile_weapons_level_1]
  - [56, glial_reconstitution]
  - [60, extractor, 4]
  - [80, hydralisk_den]
  - [90, evolution_chamber, 2]
  - [100, extractor, 5]
  - [110, hatchery, 4]
  - [120, extractor, 6]
workers: 66
mix: {roach: 5, hydralisk: 3.5, ravager: 1.5}
answers:
  air: {hydralisk: 1}
guard: {200: 8, 250: 16, 300: 28, 360: 44, 420: 60}
attack_supply: 100
