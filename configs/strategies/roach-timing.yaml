format: 1
name: roach-timing
about: Roaches and Zerglings from two bases before five minutes, with Lurkers behind them.
phases: {opening: 0, attack: 50, lurkers: 110}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [18, extractor]
  - [20, zergling, 2]
  - [24, metabolic_boost]
  - [27, roach_warren]
  - [34, extractor, 2]
  - [40, queen, 3]
  - [50, hatchery, 3]
  - [70, queen, 4]
  - [72, lair]
  - [80, evolution_chamber]
  - [82, zerg_missile_weapons_level_1]
  - [86, extractor, 4]
  - [88, hydralisk_den]
  - [94, lurker_den]
  - [98, infestation_pit]
  - [100, overseer]
  - [108, extractor, 6]
  - [120, hatchery, 4]
workers: 66
mix: {roach: 5, zergling: 1.5, ravager: 0.7, hydralisk: 1.5, lurker: 3}
answers:
  air: {hydralisk: 8, infestor: 1}
  light: {roach: 4, zergling: 1.5, ravager: 0.5, hydralisk: 0.7, lurker: 2.5, infestor: 1.8}
guard: {195: 30, 240: 50, 300: 64}
attack_supply: 32
attack_odds: 1.1
