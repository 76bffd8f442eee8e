format: 1
name: skytoss
about: Void Rays over Zealots with Charge, then Carriers on three bases.
phases: {opening: 0, void rays: 36, carriers: 130}
steps:
  - [14, pylon]
  - [15, gateway]
  - [17, assimilator]
  - [19, nexus, 2]
  - [20, cybernetics_core]
  - [21, stalker]
  - [22, assimilator, 2]
  - [25, stargate]
  - [28, warp_gate_research]
  - [30, gateway, 2]
  - [34, twilight_council]
  - [40, charge]
  - [42, nexus, 3]
  - [52, gateway, 5]
  - [56, assimilator, 4]
  - [66, stargate, 2]
  - [76, forge]
  - [78, protoss_ground_weapons_level_1]
  - [84, gateway, 7]
  - [90, robotics_facility]
  - [94, observer]
  - [100, assimilator, 6]
  - [130, nexus, 4]
  - [140, fleet_beacon]
workers: 66
mix: {zealot: 6, void_ray: 3, carrier: 1.5, stalker: 0.3}
answers:
  air: {void_ray: 6, stalker: 2, zealot: 2}
  light: {zealot: 6.5, void_ray: 2, carrier: 1.5}
guard: {160: 2, 210: 4, 270: 12, 320: 26, 370: 44, 410: 64, 445: 84}
attack_supply: 76
attack_odds: 1.2
