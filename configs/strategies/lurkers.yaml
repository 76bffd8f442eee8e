format: 1
name: lurkers
about: Zerglings and Roaches hold three bases, until Lurkers and Infestors lead the attack.
phases: {opening: 0, roaches: 40, lurkers: 90}
steps:
  - [16, hatchery, 2]
  - [17, spawning_pool]
  - [18, extractor]
  - [20, zergling, 2]
  - [24, metabolic_boost]
  - [28, hatchery, 3]
  - [32, lair]
  - [36, roach_warren]
  - [42, extractor, 3]
  - [46, hydralisk_den]
  - [52, lurker_den]
  - [56, extractor, 4]
  - [64, queen, 4]
  - [84, extractor, 6]
  - [96, overseer]
  - [100, evolution_chamber]
  - [110, hatchery, 4]
  - [120, infestation_pit]
  - [130, extractor, 8]
workers: 60
mix: {roach: 2, zergling: 3, hydralisk: 0.7, lurker: 4.5, infestor: 0.7}
answers:
  air: {hydralisk: 8, infestor: 1.5}
guard: {200: 8, 250: 20, 290: 40, 330: 60, 390: 76}
attack_supply: 48
attack_odds: 1.2
