# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: zerg
phase: late_game
archetypes:
  - name: brood_infestor
    title: Brood Lord Infestor
    style: greedy
    summary: Brood Lords that creep forward under Fungal Growth and Spore Crawlers.
    signature:
      - 10% Brood Lords, 3 Infestors
    tells:
      - 4 Brood Lords, 4 Infestors
    transitions: [ling_bane_corruptor, brood_corruptor, ling_bane_swarm]
    counters:
      protoss:
        say: Tempests, with High Templar to Feedback the Infestors.
        do: {units: [tempest, high_templar]}
        strong: [golden_armada]
        weak: [archon_storm]
      terran:
        say: Ghosts and Thors, and drop the far bases.
        do: {units: [ghost, thor]}
        strong: [ghost_army]
        weak: [late_bio]
      zerg:
        say: Corruptors and Vipers, well spread.
        do: {units: [corruptor, viper]}
        strong: [ling_bane_corruptor]
        weak: [lurker_viper]

  - name: brood_corruptor
    title: Brood Lord army
    style: standard
    summary: Brood Lords with a Corruptor escort.
    signature:
      - 10% Brood Lords, 2 Brood Lords
    tells:
      - 6 Brood Lords, no Infestor
    transitions: [ling_bane_corruptor, brood_infestor, roach_remax]
    counters:
      protoss:
        say: Tempests over Archons, and Zealots at the far bases.
        do: {units: [tempest, archon]}
        strong: [tempests]
        weak: [mass_disruptor]
      terran:
        say: Thors in High Impact mode, or Ghosts.
        do: {units: [thor, ghost]}
        strong: [thor_mech]
        weak: [mine_parade]
      zerg:
        say: More Corruptors than they have, with Vipers.
        do: {units: [corruptor, viper]}
        strong: [ling_bane_corruptor]
        weak: [roach_remax]

  - name: ultralisks
    title: Ultralisk army
    style: pressure
    summary: Armoured Ultralisks lead Zerglings and Banelings in.
    signature:
      - 12% Ultralisks, 2 Ultralisks
    tells:
      - 4 Ultralisks, no Brood Lord
    transitions: [ling_bane_corruptor, muta_switch, lurker_viper]
    counters:
      protoss:
        say: Immortals and Archons, in a choke.
        do: {units: [immortal, archon]}
        strong: [archon_storm]
        weak: [gateway_remax]
      terran:
        say: Ghosts and Liberators, behind Marauders.
        do: {units: [ghost, liberator]}
        strong: [ghost_liberator]
        weak: [late_bio]
      zerg:
        say: Lurkers, or Brood Lords.
        do: {units: [lurker, brood_lord]}
        strong: [lurker_viper]
        weak: [ling_bane_swarm]

  - name: lurker_viper
    title: Lurker army
    style: standard
    summary: Ranged Lurkers, with Vipers to pull in or blind whatever outranges them.
    signature:
      - 10% Lurkers, 2 Lurkers
    tells:
      - 5 Lurkers, no Brood Lord
    transitions: [hydra_bane, brood_infestor, muta_switch]
    counters:
      protoss:
        say: Carriers, with High Templar to Feedback the Vipers.
        do: {units: [carrier, high_templar]}
        strong: [carriers]
        weak: [gateway_remax]
      terran:
        say: Ghosts and Liberators, with scans saved.
        do: {units: [ghost, liberator]}
        strong: [ghost_liberator]
        weak: [late_bio]
      zerg:
        say: Brood Lords, with an Overseer.
        do: {units: [brood_lord, overseer]}
        strong: [brood_corruptor]
        weak: [roach_remax]

  - name: muta_switch
    title: Mutalisk flock
    style: pressure
    summary: A large flock that trades bases rather than fight.
    signature:
      - 15% Mutalisks, 4 Mutalisks
    tells:
      - 10 Mutalisks
    transitions: [roach_remax, brood_corruptor, ling_bane_corruptor]
    counters:
      protoss:
        say: Phoenixes with range, and Archons at home.
        do: {units: [phoenix, archon], upgrade: anion_pulse_crystals}
        strong: [archon_storm]
        weak: [mass_disruptor]
      terran:
        say: Thors and Missile Turrets.
        do: {build: missile_turret, units: thor}
        strong: [thor_mech]
        weak: [cyclone_mech]
      zerg:
        say: Parasitic Bomb and Fungal Growth.
        do: {units: [viper, infestor]}
        strong: [brood_infestor]
        weak: [roach_remax]

  - name: ling_bane_corruptor
    title: Corruptor flock
    style: standard
    summary: Corruptors clear the sky while Zerglings and Banelings trade below.
    signature:
      - 15% Corruptors, 4 Corruptors
    tells:
      - 12 Corruptors, no Greater Spire or Brood Lord
    transitions: [brood_infestor, ling_bane_swarm, brood_corruptor]
    counters:
      protoss:
        say: Archons and Storm, and no more Colossi.
        do: {units: [archon, high_templar]}
        strong: [archon_storm]
        weak: [deathball]
      terran:
        say: Thors and Marines, and fewer air units.
        do: {units: [thor, marine]}
        strong: [thor_mech]
        weak: [mass_battlecruiser]
      zerg:
        say: "Hydralisks and Lurkers: their Corruptors are idle supply."
        do: {units: [hydralisk, lurker]}
        strong: [lurker_viper]
        weak: [brood_corruptor]

  - name: hydra_bane
    title: Hydralisk army
    style: pressure
    summary: Hydralisks and Banelings, often with Vipers, remade after each fight.
    signature:
      - 15% Hydralisks, 4 Hydralisks
    tells:
      - 15 Hydralisks, no Lurker Den or Lurker
    transitions: [lurker_viper, brood_corruptor, roach_remax]
    counters:
      protoss:
        say: Storm and Colossi.
        do: {units: [high_templar, colossus]}
        strong: [archon_storm]
        weak: [tempests]
      terran:
        say: Siege Tanks, with Ghosts for the Vipers.
        do: {units: [siege_tank, ghost]}
        strong: [ghost_army]
        weak: [cyclone_mech]
      zerg:
        say: Lurkers with range.
        do: {units: lurker, upgrade: seismic_spines}
        strong: [lurker_viper]
        weak: [muta_switch]

  - name: roach_remax
    title: Roach army
    style: pressure
    summary: Cheap Roaches and Ravagers, thrown in and remade.
    signature:
      - 30% Roaches or Ravagers, 4 Roaches
    tells:
      - 20 Roaches or Ravagers, 80% Roaches or Ravagers
    transitions: [brood_corruptor, ling_bane_swarm, brood_infestor]
    counters:
      protoss:
        say: Immortals and Disruptors, and trade for as long as they like.
        do: {units: [immortal, disruptor]}
        strong: [mass_disruptor]
        weak: [blink_dts]
      terran:
        say: Siege Tanks and Marauders.
        do: {units: [siege_tank, marauder]}
        strong: [late_bio]
        weak: [air_control]
      zerg:
        say: Lurkers, which win every even fight.
        do: {units: [lurker, hydralisk]}
        strong: [lurker_viper]
        weak: [ling_bane_swarm]

  - name: ling_bane_swarm
    title: Zergling army
    style: pressure
    summary: Adrenal Zerglings and Banelings, sent at every base at once.
    signature:
      - 35% Zerglings or Banelings, 12 Zerglings
    tells:
      - 60 Zerglings or Banelings, 90% Zerglings or Banelings
    transitions: [ultralisks, brood_infestor, brood_corruptor]
    counters:
      protoss:
        say: Archons and Colossi, with Photon Cannons behind walls.
        do: {build: photon_cannon, units: [archon, colossus]}
        strong: [archon_storm]
        weak: [tempests]
      terran:
        say: Widow Mines and Hellbats, with Planetary Fortresses outside.
        do: {units: [widow_mine, hellbat]}
        strong: [mine_parade]
        weak: [ghost_army]
      zerg:
        say: Ultralisks or Lurkers.
        do: {units: [ultralisk, lurker]}
        strong: [ultralisks]
        weak: [hydra_bane]
