# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: terran
phase: late_game
archetypes:
  - name: mass_battlecruiser
    title: Battlecruiser fleet
    style: greedy
    summary: A fleet that fires Yamato and jumps home to repair.
    signature:
      - 20% Battlecruisers, 2 Battlecruisers
    tells:
      - 4 Battlecruisers
    transitions: [thor_mech, cyclone_mech]
    counters:
      protoss:
        say: Tempests, with Stalkers beneath them.
        do: {units: [tempest, stalker]}
        strong: [tempests]
        weak: [archon_storm]
      terran:
        say: Vikings, and Ravens to disable the Battlecruisers.
        do: {units: [viking, raven]}
        strong: [air_control]
        weak: [late_bio]
      zerg:
        say: Corruptors, and Infestors with Neural Parasite.
        do: {units: [corruptor, infestor], upgrade: neural_parasite}
        strong: [ling_bane_corruptor]
        weak: [ultralisks]

  - name: cyclone_mech
    title: Cyclone army
    style: pressure
    summary: Cyclones and Hellions that keep trading and denying bases.
    signature:
      - 20% Cyclones, 3 Cyclones
    tells:
      - 8 Cyclones
    transitions: [thor_mech, ranged_liberators, late_bio]
    counters:
      protoss:
        say: Blink Stalkers and Disruptors.
        do: {units: [stalker, disruptor]}
        strong: [mass_disruptor]
        weak: [tempests]
      terran:
        say: Siege Tanks under Liberators.
        do: {units: [siege_tank, liberator]}
        strong: [air_control]
        weak: [mass_battlecruiser]
      zerg:
        say: Infestors to pin them for Brood Lords.
        do: {units: [infestor, brood_lord]}
        strong: [brood_infestor]
        weak: [roach_remax]

  - name: thor_mech
    title: Thor army
    style: standard
    summary: Thors, Hellbats and Siege Tanks, fully upgraded.
    signature:
      - 15% Thors, 2 Thors
    tells:
      - 4 Thors
    transitions: [ranged_liberators, cyclone_mech, late_bio]
    counters:
      protoss:
        say: Immortals and Disruptors, and strike where the army is not.
        do: {units: [immortal, disruptor]}
        strong: [mass_disruptor]
        weak: [tempests]
      terran:
        say: Marauders in drops, and Liberators with range.
        do: {units: [marauder, liberator]}
        strong: [ranged_liberators]
        weak: [mass_battlecruiser]
      zerg:
        say: Vipers for Blinding Cloud, and Neural Parasite on the Thors.
        do: {units: [viper, infestor], upgrade: neural_parasite}
        strong: [lurker_viper]
        weak: [muta_switch]

  - name: ghost_liberator
    title: Ghost Liberator
    style: standard
    summary: Liberator zones, with Ghosts to disarm whatever could break them.
    signature:
      - 10% Ghosts, 10% Liberators
    tells:
      - 4 Ghosts, 4 Liberators
    transitions: [ranged_liberators, ghost_army, late_bio]
    counters:
      protoss:
        say: Tempests for the Liberators, and Disruptors for the Ghosts.
        do: {units: [tempest, disruptor]}
        strong: [tempests]
        weak: [archon_storm]
      terran:
        say: Vikings and Siege Tanks.
        do: {units: [viking, siege_tank]}
        strong: [air_control]
        weak: [late_bio]
      zerg:
        say: Fungal Growth on the Ghosts, and Corruptors for the Liberators.
        do: {units: [infestor, corruptor]}
        strong: [brood_infestor]
        weak: [ultralisks]

  - name: ranged_liberators
    title: Liberator army
    style: standard
    summary: Liberators with Advanced Ballistics that siege from beyond ground fire.
    signature:
      - 15% Liberators, 3 Liberators
    tells:
      - 7 Liberators, no Ghost
    transitions: [cyclone_mech, ghost_army, thor_mech]
    counters:
      protoss:
        say: Tempests, and never walk into the zones.
        do: {units: tempest}
        strong: [tempests]
        weak: [mass_disruptor]
      terran:
        say: Win the Viking count.
        do: {units: viking}
        strong: [air_control]
        weak: [thor_mech]
      zerg:
        say: Corruptors, and Vipers for Parasitic Bomb.
        do: {units: [corruptor, viper]}
        strong: [ling_bane_corruptor]
        weak: [lurker_viper]

  - name: ghost_army
    title: Ghost army
    style: standard
    summary: Ghosts that snipe or EMP every costly unit.
    signature:
      - 12% Ghosts, 3 Ghosts
    tells:
      - 7 Ghosts, no Liberator
    transitions: [ghost_liberator, late_bio, thor_mech]
    counters:
      protoss:
        say: Colossi and Disruptors, with an Observer.
        do: {units: [colossus, disruptor, observer]}
        strong: [deathball]
        weak: [archon_storm]
      terran:
        say: Siege Tanks, with scans for the cloak.
        do: {units: [siege_tank, raven]}
        strong: [air_control]
        weak: [mass_battlecruiser]
      zerg:
        say: Banelings with an Overseer, and Fungal Growth to stop the Snipes.
        do: {units: [baneling, infestor, overseer]}
        strong: [ling_bane_swarm]
        weak: [ultralisks]

  - name: air_control
    title: Viking fleet
    style: standard
    summary: A cloud of Vikings over a line of Siege Tanks or bio.
    signature:
      - 18% Vikings, 4 Vikings
    tells:
      - 10 Vikings, no Liberator or Ghost or Thor
    transitions: [late_bio, mass_battlecruiser, ranged_liberators]
    counters:
      protoss:
        say: Storm the Vikings, and win on the ground.
        do: {units: [high_templar, archon]}
        strong: [archon_storm]
        weak: [deathball]
      terran:
        say: Thors for the Vikings, and Marine drops elsewhere.
        do: {units: [thor, marine]}
        strong: [thor_mech]
        weak: [ranged_liberators]
      zerg:
        say: Parasitic Bomb, then switch to Ultralisks.
        do: {units: [viper, ultralisk]}
        strong: [ultralisks]
        weak: [brood_corruptor]

  - name: mine_parade
    title: Bio mine
    style: pressure
    summary: An unbroken stream of bio and Widow Mines with Drilling Claws.
    signature:
      - 10% Widow Mines, 25% Marines or Marauders
    tells:
      - 10 Widow Mines, no Liberator or Ghost
    transitions: [late_bio, ranged_liberators, air_control]
    counters:
      protoss:
        say: Colossi and Disruptors, with two Observers.
        do: {units: [colossus, observer]}
        strong: [deathball]
        weak: [gateway_remax]
      terran:
        say: Siege Tanks and a Raven.
        do: {units: [siege_tank, raven]}
        strong: [air_control]
        weak: [late_bio]
      zerg:
        say: Ultralisks or Lurkers, with Overseers.
        do: {units: [ultralisk, overseer]}
        strong: [ultralisks]
        weak: [ling_bane_swarm]

  - name: late_bio
    title: Bio army
    style: pressure
    summary: Marines and Marauders, usually well upgraded and attacking on several fronts.
    signature:
      - 35% Marines or Marauders, 8 Marines or Marauders
    tells:
      - 40 Marines or Marauders, 85% Marines or Marauders or Medivacs or Siege Tanks, no Viking or Liberator or Ghost
    transitions: [mass_battlecruiser, air_control, ghost_liberator]
    counters:
      protoss:
        say: Storm and Colossi, with Photon Cannons for the drops.
        do: {build: photon_cannon, units: [high_templar, colossus]}
        strong: [deathball]
        weak: [gateway_remax]
      terran:
        say: Liberators over your Siege Tanks.
        do: {units: [liberator, siege_tank]}
        strong: [ranged_liberators]
        weak: [cyclone_mech]
      zerg:
        say: Ultralisks with Chitinous Plating, and Infestors.
        do: {units: [ultralisk, infestor], upgrade: chitinous_plating}
        strong: [ultralisks]
        weak: [roach_remax]
