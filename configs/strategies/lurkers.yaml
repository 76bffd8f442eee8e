format: 1
name: lurkers
about: Roaches and Hydralisks hold three bases, until Lurkers and Infestors lead the attack.
phases: {opening: 0, roaches: 50, lurkers: 100}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [19, extractor]
  - [20, zergling, 2]
  - [30, hatchery, 3]
  - [34, queen, 3]
  - [40, lair]
  - [44, roach_warren]
  - [42, metabolic_boost]
  - [52, extractor, 3]
  - [56, hydralisk_den]
  - [60, evolution_chamber]
  - [62, zerg_missile_weapons_level_1]
  - [68, lurker_den]
  - [72, extractor, 5]
  - [80, queen, 4]
  - [88, infestation_pit]
  - [100, extractor, 6]
  - [110, overseer]
  - [120, hatchery, 4]
  - [150, extractor, 8]
workers: 68
mix: {roach: 4, zergling: 1, hydralisk: 2, lurker: 3, infestor: 0.6}
answers:
  air: {hydralisk: 8, roach: 1, infestor: 0.7}
  light: {roach: 4, zergling: 1.5, hydralisk: 0.5, lurker: 2, infestor: 2}
guard: {200: 6, 260: 14, 310: 28, 355: 48, 400: 70, 440: 90}
attack_supply: 80
attack_odds: 1.2
