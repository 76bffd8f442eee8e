format: 1
name: skytoss
about: Void Rays behind Shield Batteries, then Carriers on three bases.
phases: {opening: 0, void rays: 36, carriers: 90}
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, cybernetics_core]
  - [20, nexus, 2]
  - [21, stalker]
  - [22, assimilator, 2]
  - [25, stargate]
  - [28, warp_gate_research]
  - [30, gateway, 2]
  - [34, shield_battery]
  - [44, assimilator, 4]
  - [50, stargate, 2]
  - [54, shield_battery, 2]
  - [62, nexus, 3]
  - [70, fleet_beacon]
  - [76, protoss_air_weapons_level_1]
  - [84, assimilator, 6]
  - [96, stargate, 3]
  - [100, robotics_facility]
  - [104, observer]
  - [110, protoss_air_weapons_level_2]
  - [130, nexus, 4]
  - [140, protoss_air_armors_level_1]
  - [150, protoss_air_weapons_level_3]
workers: 68
mix: {carrier: 5, void_ray: 2.5, zealot: 2, stalker: 0.5}
answers:
  air: {carrier: 4, void_ray: 4, stalker: 2}
  light: {carrier: 6, zealot: 3, void_ray: 1}
guard: {150: 2, 220: 6, 280: 14, 360: 28, 420: 40}
attack_supply: 80
