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
  - [32, twilight_council]
  - [36, charge]
  - [42, gateway, 5]
  - [52, assimilator, 3]
  - [72, stargate, 2]
  - [78, nexus, 3]
  - [80, gateway, 6]
  - [90, robotics_facility]
  - [94, observer]
  - [100, assimilator, 6]
  - [130, fleet_beacon]
  - [140, nexus, 4]
workers: 66
mix: {zealot: 6, void_ray: 3, carrier: 1.5, stalker: 0.3}
answers:
  air: {void_ray: 6, stalker: 2, zealot: 2}
  light: {zealot: 6.5, void_ray: 2, carrier: 1.5}
guard: {160: 2, 210: 6, 260: 16, 310: 30, 360: 46, 400: 64, 440: 82}
attack_supply: 44
attack_odds: 1.2
