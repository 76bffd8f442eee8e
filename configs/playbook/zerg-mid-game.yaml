# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: zerg
phase: mid_game
archetypes:
  - name: swarm_hosts
    title: Swarm Hosts
    style: pressure
    summary: Free waves of Locusts, moved between bases by Nydus Worm.
    signature:
      - 12% Swarm Hosts, 3 Swarm Hosts
    tells:
      - 4 Swarm Hosts
    transitions: [roach_remax, brood_corruptor, ling_bane_corruptor]
    counters:
      protoss:
        say: Attack while the Locusts are spent, and hunt Worms with Zealots.
        do: {units: [zealot, stalker]}
        strong: [blink_stalkers]
        weak: [immortal_sentry]
      terran:
        say: Hellbats for the Locusts, and Banshees for the Hosts.
        do: {units: [hellbat, banshee]}
        strong: [battle_mech]
        weak: [tank_mech]
      zerg:
        say: Mutalisks, or a Roach attack between waves.
        do: {units: [mutalisk, roach]}
        strong: [mutalisks]
        weak: [lurkers]

  - name: brood_rush
    title: Fast Brood Lords
    style: greedy
    summary: A quick Hive, for Brood Lords before twelve minutes.
    signature:
      - 3 Brood Lords
    tells:
      - 3 Brood Lords
    transitions: [brood_infestor, ling_bane_corruptor, brood_corruptor]
    counters:
      protoss:
        say: Counter-attack with Zealots, and start Tempests.
        do: {units: [tempest, zealot]}
        strong: [skytoss]
        weak: [chargelot_archon]
      terran:
        say: Thors or Vikings, and drops to keep them home.
        do: {units: [thor, viking]}
        strong: [bio_viking]
        weak: [marine_tank]
      zerg:
        say: Corruptors, and attack where the Brood Lords are not.
        do: {units: corruptor}
        strong: [mutalisks]
        weak: [lurkers]

  - name: lurkers
    title: Lurker army
    style: standard
    summary: Lurkers that hold ground, with Hydralisks to guard them.
    signature:
      - 10% Lurkers, 2 Lurkers
    tells:
      - 3 Lurkers
    transitions: [lurker_viper, hydra_bane, brood_infestor]
    counters:
      protoss:
        say: Disruptors and an Observer, and never walk into the line.
        do: {units: [disruptor, observer]}
        strong: [disruptor_stalker]
        weak: [mass_gateway]
      terran:
        say: Siege Tanks and Liberators, with scans saved.
        do: {units: [siege_tank, liberator]}
        strong: [bio_liberator]
        weak: [mmm]
      zerg:
        say: Vipers to abduct them, with an Overseer.
        do: {units: [viper, overseer]}
        strong: [brood_rush]
        weak: [mass_roach]

  - name: muta_ling_bane
    title: Muta Ling Bane
    style: pressure
    summary: Mutalisks pull the army apart for Zerglings and Banelings.
    signature:
      - 15% Mutalisks, 8% Banelings, Zergling
    tells:
      - 6 Mutalisks, 12 Banelings
    transitions: [ultralisks, muta_switch, ling_bane_swarm]
    counters:
      protoss:
        say: Archons with the army, and Phoenixes for the Mutalisks.
        do: {units: [archon, phoenix]}
        strong: [phoenix_ground]
        weak: [immortal_sentry]
      terran:
        say: Widow Mines and a Thor, with Missile Turrets at home.
        do: {build: missile_turret, units: [widow_mine, thor]}
        strong: [bio_mine]
        weak: [bio_liberator]
      zerg:
        say: Spore Crawlers at home, and push with Roaches and Hydralisks.
        do: {build: spore_crawler, units: [roach, hydralisk]}
        strong: [roach_hydra]
        weak: [swarm_hosts]

  - name: mutalisks
    title: Mutalisk flock
    style: pressure
    summary: A sudden flock of Mutalisks against an army that cannot shoot up.
    signature:
      - 15% Mutalisks, 4 Mutalisks
    tells:
      - 8 Mutalisks, 6 Roaches, no Baneling
    transitions: [muta_switch, roach_remax, brood_corruptor]
    counters:
      protoss:
        say: Phoenixes from two Stargates, and a Photon Cannon at each base.
        do: {build: photon_cannon, units: phoenix}
        strong: [phoenix_ground]
        weak: [disruptor_stalker]
      terran:
        say: Missile Turrets at each base, and a Thor.
        do: {build: missile_turret, units: [thor, marine]}
        strong: [mmm]
        weak: [tank_mech]
      zerg:
        say: Spore Crawlers and Queens, then Hydralisks.
        do: {build: spore_crawler, units: [hydralisk, queen]}
        strong: [roach_hydra]
        weak: [roach_ravager]

  - name: hydra_ling_bane
    title: Hydra Ling Bane
    style: pressure
    summary: Banelings clear the way for Hydralisks.
    signature:
      - 12% Hydralisks, 8% Banelings, Zergling
    tells:
      - 8 Hydralisks, 10 Banelings
    transitions: [ultralisks, ling_bane_swarm, hydra_bane]
    counters:
      protoss:
        say: Psionic Storm, behind Force Fields.
        do: {units: [high_templar, sentry], upgrade: psionic_storm}
        strong: [chargelot_storm]
        weak: [skytoss]
      terran:
        say: Siege Tanks, with the Marines spread in front.
        do: {units: [siege_tank, marine]}
        strong: [marine_tank]
        weak: [battle_mech]
      zerg:
        say: Roaches, then Lurkers.
        do: {units: [roach, lurker]}
        strong: [lurkers]
        weak: [mutalisks]

  - name: roach_hydra
    title: Hydralisk army
    style: standard
    summary: Hydralisks, usually behind Roaches and maxed early.
    signature:
      - 12% Hydralisks, 4 Hydralisks
    tells:
      - 10 Hydralisks, 10 Roaches, no Lurker Den, no Baneling
    transitions: [lurker_viper, hydra_bane, ling_bane_corruptor]
    counters:
      protoss:
        say: Immortals, with Disruptors or Storm.
        do: {units: [immortal, disruptor]}
        strong: [disruptor_stalker]
        weak: [phoenix_ground]
      terran:
        say: Siege Tanks and Marauders, and drop the main.
        do: {units: [siege_tank, marauder]}
        strong: [marine_tank]
        weak: [battle_mech]
      zerg:
        say: Lurkers, and hold until they burrow.
        do: {units: [lurker, roach]}
        strong: [lurkers]
        weak: [mutalisks]

  - name: ravager_ling_bane
    title: Ravager Ling Bane
    style: pressure
    summary: Biles break Force Fields and sieged units, and Banelings roll in after them.
    signature:
      - 12% Banelings, 25% Roaches or Ravagers, Ravager, Zergling
    tells:
      - 15 Banelings, 5 Ravagers, no Hydralisk or Mutalisk
    transitions: [brood_corruptor, brood_infestor, roach_remax]
    counters:
      protoss:
        say: Archons in front, with Immortals and Storm behind.
        do: {units: [archon, immortal]}
        strong: [chargelot_storm]
        weak: [adept_all_in]
      terran:
        say: Siege Tanks, well spread, behind Marauders.
        do: {units: [siege_tank, marauder]}
        strong: [marine_tank]
        weak: [battle_mech]
      zerg:
        say: Roaches with upgrades, then Lurkers.
        do: {units: [roach, lurker]}
        strong: [lurkers]
        weak: [mass_ling_bane]

  - name: roach_ravager
    title: Roach Ravager
    style: pressure
    summary: Roaches with enough Ravagers to bile down a defence.
    signature:
      - 18% Ravagers, Roach
    tells:
      - 8 Ravagers, 30% Ravagers, no Baneling
    transitions: [roach_remax, brood_infestor, ling_bane_swarm]
    counters:
      protoss:
        say: Immortals beside Shield Batteries, and step out of the biles.
        do: {build: shield_battery, units: immortal}
        strong: [chargelot_archon]
        weak: [adept_all_in]
      terran:
        say: Siege Tanks far back, and Marauders in front.
        do: {units: [siege_tank, marauder]}
        strong: [marine_tank]
        weak: [bio_mine]
      zerg:
        say: Fight in the wider arc, and add Hydralisks.
        do: {units: [roach, hydralisk]}
        strong: [lurkers]
        weak: [mass_ling_bane]

  - name: mass_roach
    title: Roach army
    style: pressure
    summary: Roaches with speed and upgrades, in numbers.
    signature:
      - 35% Roaches, 4 Roaches
    tells:
      - 20 Roaches, 90% Roaches
    transitions: [roach_remax, lurker_viper, hydra_bane]
    counters:
      protoss:
        say: Immortals, and Sentries to split them.
        do: {units: [immortal, sentry]}
        strong: [immortal_sentry]
        weak: [adept_all_in]
      terran:
        say: Marauders and Siege Tanks.
        do: {units: [marauder, siege_tank]}
        strong: [marine_tank]
        weak: [bio_mine]
      zerg:
        say: Stay level on upgrades, and add Ravagers.
        do: {units: [roach, ravager], upgrade: weapons}
        strong: [roach_ravager]
        weak: [mass_ling_bane]

  - name: mass_ling_bane
    title: Zergling army
    style: standard
    summary: Zerglings, usually with Banelings and Queens on a large economy, heading for Hive.
    signature:
      - 35% Zerglings or Banelings, 12 Zerglings
    tells:
      - 60 Zerglings, 15 Banelings, no Roach or Hydralisk Den or Spire
    transitions: [ultralisks, brood_corruptor, brood_infestor]
    counters:
      protoss:
        say: Archons and Sentries, with every base walled.
        do: {units: [archon, sentry]}
        strong: [chargelot_archon]
        weak: [blink_stalkers]
      terran:
        say: Widow Mines, and fight off creep.
        do: {units: [widow_mine, marine]}
        strong: [bio_mine]
        weak: [ghost_bio]
      zerg:
        say: Roaches in a choke.
        do: {units: roach}
        strong: [mass_roach]
        weak: [swarm_hosts]
