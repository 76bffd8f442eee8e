# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: terran
phase: mid_game
archetypes:
  - name: battlecruiser_mech
    title: Battlecruisers
    style: standard
    summary: Battlecruisers that raid while Factories build up behind them.
    signature:
      - 20% Battlecruisers, 2 Battlecruisers
    tells:
      - 3 Battlecruisers
    transitions: [mass_battlecruiser, cyclone_mech, thor_mech]
    counters:
      protoss:
        say: Blink Stalkers now, and Tempests next.
        do: {units: [stalker, tempest]}
        strong: [blink_stalkers]
        weak: [chargelot_archon]
      terran:
        say: Vikings, kept together.
        do: {units: [viking, cyclone]}
        strong: [tank_viking]
        weak: [tank_mech]
      zerg:
        say: Corruptors, with Roaches for the Hellions.
        do: {units: [corruptor, roach]}
        strong: [roach_ravager]
        weak: [mass_ling_bane]

  - name: battle_mech
    title: Cyclone army
    style: pressure
    summary: Cyclones and Hellions that kite across the open map.
    signature:
      - 20% Cyclones, 3 Cyclones
    tells:
      - 6 Cyclones
    transitions: [cyclone_mech, thor_mech, late_bio]
    counters:
      protoss:
        say: Blink Stalkers, to break the lock and close in.
        do: {units: stalker, upgrade: blink}
        strong: [blink_stalkers]
        weak: [immortal_sentry]
      terran:
        say: Siege Tanks, which outrange the lock.
        do: {units: siege_tank}
        strong: [marine_tank]
        weak: [battlecruiser_mech]
      zerg:
        say: Hold them with Infestors, and surround with Zerglings.
        do: {units: [infestor, zergling]}
        strong: [ravager_ling_bane]
        weak: [mass_roach]

  - name: hellion_banshee
    title: Banshees
    style: pressure
    summary: Cloaked Banshees that keep raiding while the army is built up at home.
    signature:
      - 2 Banshees, 10% Banshees
    tells:
      - 3 Banshees
    transitions: [late_bio, thor_mech, ranged_liberators]
    counters:
      protoss:
        say: An Observer at each base, and Phoenixes to catch them.
        do: {units: [observer, phoenix]}
        strong: [phoenix_ground]
        weak: [immortal_sentry]
      terran:
        say: A Raven and Vikings, with a Missile Turret at each base.
        do: {build: missile_turret, units: [viking, raven]}
        strong: [tank_viking]
        weak: [tank_mech]
      zerg:
        say: Spore Crawler at each base, and an Overseer with the Queens.
        do: {build: spore_crawler, units: [overseer, queen]}
        strong: [mutalisks]
        weak: [swarm_hosts]

  - name: tank_mech
    title: Mech
    style: standard
    summary: Siege Tanks, Hellbats and Thors in one slow push.
    signature:
      - 35% Siege Tanks or Hellions or Hellbats or Thors, 4 Siege Tanks or Hellions or Hellbats or Thors, under 15% Marines or Marauders
    tells:
      - 5 Hellbats or Thors, 3 Factories, no Marauder, under 4 Marines
    transitions: [thor_mech, air_control, late_bio]
    counters:
      protoss:
        say: Immortals and Zealots from two sides, and expand freely.
        do: {units: [immortal, zealot], expand: now}
        strong: [chargelot_archon]
        weak: [blink_stalkers]
      terran:
        say: Drop where the Tanks are not, and add Liberators.
        do: {units: [marauder, liberator]}
        strong: [bio_liberator]
        weak: [bio_mine]
      zerg:
        say: Swarm Hosts to wear it down, and Vipers for the fight.
        do: {units: [swarm_host, viper]}
        strong: [swarm_hosts]
        weak: [hydra_ling_bane]

  - name: ghost_bio
    title: Ghost bio
    style: standard
    summary: Marines and Marauders with early Ghosts for EMP.
    signature:
      - 8% Ghosts, 2 Ghosts, 25% Marines or Marauders
    tells:
      - 3 Ghosts
    transitions: [ghost_liberator, ghost_army, ranged_liberators]
    counters:
      protoss:
        say: Colossi and Disruptors, with the Templar spread out.
        do: {units: [colossus, disruptor]}
        strong: [disruptor_stalker]
        weak: [chargelot_archon]
      terran:
        say: "Siege Tanks: Ghosts do little against them."
        do: {units: [siege_tank, marine]}
        strong: [marine_tank]
        weak: [battlecruiser_mech]
      zerg:
        say: Zerglings and Banelings, which are not worth a Snipe.
        do: {units: [zergling, baneling]}
        strong: [mass_ling_bane]
        weak: [brood_rush]

  - name: bio_mine
    title: Bio mine
    style: pressure
    summary: Marines, Marauders and Widow Mines, rallied across the map without pause.
    signature:
      - 12% Widow Mines, 25% Marines or Marauders
    tells:
      - 8 Widow Mines
    transitions: [mine_parade, ghost_liberator, ranged_liberators]
    counters:
      protoss:
        say: Colossi with an Observer, and Stalkers ahead of the Zealots.
        do: {units: [colossus, observer]}
        strong: [colossus]
        weak: [mass_gateway]
      terran:
        say: Siege Tanks, and scan before you move.
        do: {units: [siege_tank, raven]}
        strong: [marine_tank]
        weak: [mmm]
      zerg:
        say: Keep an Overseer with the army, and clear Mines with Hydralisks.
        do: {units: [overseer, hydralisk]}
        strong: [hydra_ling_bane]
        weak: [mutalisks]

  - name: bio_liberator
    title: Bio Liberator
    style: standard
    summary: Bio that fights under Liberator zones.
    signature:
      - 12% Liberators, 2 Liberators, 25% Marines or Marauders
    tells:
      - 4 Liberators
    transitions: [ghost_liberator, ranged_liberators, late_bio]
    counters:
      protoss:
        say: Blink Stalkers round the zones, then Tempests.
        do: {units: [stalker, tempest]}
        strong: [blink_stalkers]
        weak: [immortal_sentry]
      terran:
        say: Vikings, to take the sky first.
        do: {units: viking}
        strong: [tank_viking]
        weak: [tank_mech]
      zerg:
        say: Ravagers to bile them, or Corruptors.
        do: {units: [ravager, corruptor]}
        strong: [ravager_ling_bane]
        weak: [lurkers]

  - name: tank_viking
    title: Tank Viking
    style: standard
    summary: Vikings win the vision that lets Siege Tanks fire first.
    signature:
      - 15% Vikings, 15% Siege Tanks
    tells:
      - 6 Vikings, 4 Siege Tanks
    transitions: [late_bio, ranged_liberators, air_control]
    counters:
      protoss:
        say: Zealots with Charge and Archons, and no more Colossi.
        do: {units: [zealot, archon], upgrade: charge}
        strong: [chargelot_archon]
        weak: [colossus]
      terran:
        say: Keep level in Vikings, and drop behind their line.
        do: {units: [viking, marine]}
        strong: [marine_tank]
        weak: [bio_liberator]
      zerg:
        say: Ravagers and Zerglings, while the Tanks are moving.
        do: {units: [ravager, zergling]}
        strong: [ravager_ling_bane]
        weak: [brood_rush]

  - name: bio_viking
    title: Bio Viking
    style: standard
    summary: Bio with Vikings, built to kill Colossi.
    signature:
      - 12% Vikings, 2 Vikings, 25% Marines or Marauders
    tells:
      - 6 Vikings, 8 Marauders
    transitions: [late_bio, air_control, ghost_army]
    counters:
      protoss:
        say: Switch from Colossi to Storm or Disruptors.
        do: {units: [high_templar, disruptor], upgrade: psionic_storm}
        strong: [chargelot_storm]
        weak: [colossus]
      terran:
        say: "Siege Tanks and Marines: their Vikings are idle supply."
        do: {units: [siege_tank, marine]}
        strong: [marine_tank]
        weak: [battlecruiser_mech]
      zerg:
        say: Banelings and Hydralisks, and nothing in the air.
        do: {units: [baneling, hydralisk]}
        strong: [hydra_ling_bane]
        weak: [brood_rush]

  - name: marine_tank
    title: Marine Tank
    style: pressure
    summary: Marines and Medivacs that leapfrog Siege Tanks toward a base.
    signature:
      - 15% Siege Tanks, 15% Marines
    tells:
      - 5 Siege Tanks, 25 Marines, no Viking
    transitions: [late_bio, ranged_liberators, ghost_army]
    counters:
      protoss:
        say: Catch them unsieged with Zealots from two sides.
        do: {units: [zealot, immortal], upgrade: charge}
        strong: [chargelot_archon]
        weak: [blink_stalkers]
      terran:
        say: Siege first, and get Vikings for the vision.
        do: {units: [siege_tank, viking]}
        strong: [tank_viking]
        weak: [mmm]
      zerg:
        say: Meet the push at the edge of creep with Zerglings and Banelings.
        do: {units: [zergling, baneling], upgrade: centrifugal_hooks}
        strong: [muta_ling_bane]
        weak: [roach_hydra]

  - name: mmm
    title: Bio army
    style: pressure
    summary: Marines and Marauders, usually with Medivacs to drop in several places at once.
    signature:
      - 35% Marines or Marauders, 8 Marines or Marauders
    tells:
      - 12 Marauders, 85% Marines or Marauders or Medivacs
    transitions: [mine_parade, late_bio, thor_mech]
    counters:
      protoss:
        say: Colossi or Storm, with Stalkers left home for the drops.
        do: {units: [colossus, stalker]}
        strong: [colossus]
        weak: [blink_stalkers]
      terran:
        say: Siege Tanks, and Missile Turrets round the main.
        do: {build: missile_turret, units: siege_tank}
        strong: [marine_tank]
        weak: [battle_mech]
      zerg:
        say: Banelings with speed, and Overlords on the drop paths.
        do: {units: [baneling, zergling], upgrade: centrifugal_hooks}
        strong: [muta_ling_bane]
        weak: [mass_roach]
