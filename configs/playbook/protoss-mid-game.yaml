# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: protoss
phase: mid_game
archetypes:
  - name: skytoss
    title: Skytoss
    style: greedy
    summary: Void Rays, Tempests or Carriers straight after the opening, behind static defence.
    signature:
      - 20% Void Rays or Carriers or Tempests, 3 Void Rays or Carriers or Tempests
    tells:
      - 3 Carriers or Void Rays or Tempests
    transitions: [carriers, golden_armada, archon_storm]
    counters:
      protoss:
        say: Attack with Blink Stalkers before the fleet grows.
        do: {units: stalker, upgrade: blink, stance: attack}
        strong: [blink_stalkers]
        weak: [immortal_sentry]
      terran:
        say: Hit now with Marines, and add Vikings.
        do: {units: [marine, viking], stance: attack}
        strong: [bio_viking]
        weak: [tank_mech]
      zerg:
        say: Walk Queens and Hydralisks across before the fourth Carrier.
        do: {units: [hydralisk, queen], stance: attack}
        strong: [hydra_ling_bane]
        weak: [mass_roach]

  - name: phoenix_ground
    title: Phoenix flock
    style: standard
    summary: A flock of Phoenixes that owns the sky for Zealots, Adepts or Colossi.
    signature:
      - 15% Phoenixes, 4 Phoenixes
    tells:
      - 6 Phoenixes
    transitions: [archon_storm, mass_disruptor, gateway_remax]
    counters:
      protoss:
        say: Archons and Blink Stalkers, kept together.
        do: {units: [archon, stalker]}
        strong: [chargelot_archon]
        weak: [immortal_sentry]
      terran:
        say: Stop dropping, and move as one army with Widow Mines.
        do: {units: [widow_mine, marine]}
        strong: [bio_mine]
        weak: [bio_liberator]
      zerg:
        say: Hydralisks, with a Spore Crawler at each base.
        do: {build: spore_crawler, units: hydralisk}
        strong: [hydra_ling_bane]
        weak: [mutalisks]

  - name: adept_all_in
    title: Mass Adept
    style: pressure
    summary: Wave after wave of Glaive Adepts from a Warp Prism.
    signature:
      - 35% Adepts, 8 Adepts
    tells:
      - 8 Adepts, 60% Adepts
    transitions: [gateway_remax, mass_disruptor, blink_dts]
    counters:
      protoss:
        say: Wall in, and hold with Stalkers and Immortals.
        do: {build: shield_battery, units: [stalker, immortal], stance: defend}
        strong: [blink_stalkers]
        weak: [skytoss]
      terran:
        say: Marauders and Widow Mines in the mineral lines.
        do: {units: [marauder, widow_mine], stance: defend}
        strong: [bio_mine]
        weak: [tank_viking]
      zerg:
        say: Only Roaches until the Warp Prism is dead.
        do: {units: roach, stance: defend, expand: hold}
        strong: [mass_roach]
        weak: [mass_ling_bane]

  - name: disruptor_stalker
    title: Disruptor army
    style: standard
    summary: Stalkers that keep their distance while Purification Novas land.
    signature:
      - 12% Disruptors, 2 Disruptors
    tells:
      - 3 Disruptors
    transitions: [blink_dts, mass_disruptor, archon_storm]
    counters:
      protoss:
        say: Lift the Disruptors with Phoenixes, and flank with Zealots.
        do: {units: [phoenix, zealot]}
        strong: [phoenix_ground]
        weak: [immortal_sentry]
      terran:
        say: Spread out, drop two places at once, and add Liberators.
        do: {units: [liberator, medivac]}
        strong: [bio_liberator]
        weak: [marine_tank]
      zerg:
        say: Switch to Mutalisks, and never clump Roaches.
        do: {units: [mutalisk, zergling]}
        strong: [muta_ling_bane]
        weak: [roach_ravager]

  - name: colossus
    title: Colossus army
    style: standard
    summary: Two or three Colossi with Thermal Lance behind a Gateway army.
    signature:
      - 10% Colossi, 2 Colossi
    tells:
      - 3 Colossi
    transitions: [archon_storm, deathball, tempests]
    counters:
      protoss:
        say: Immortals and Disruptors, which outrange their escort.
        do: {units: [immortal, disruptor]}
        strong: [disruptor_stalker]
        weak: [adept_all_in]
      terran:
        say: Four Vikings for each Colossus, and more Marauders.
        do: {units: [viking, marauder]}
        strong: [bio_viking]
        weak: [mmm]
      zerg:
        say: Corruptors for the Colossi, and Roaches under them.
        do: {units: [corruptor, roach]}
        strong: [roach_ravager]
        weak: [hydra_ling_bane]

  - name: chargelot_storm
    title: Templar with Storm
    style: standard
    summary: Zealots in front and Psionic Storm behind.
    signature:
      - Psionic Storm, 2 High Templar
    tells:
      - 6 High Templar, no Archon
    transitions: [archon_storm, golden_armada, carriers]
    counters:
      protoss:
        say: Spread out, and answer with Disruptors.
        do: {units: [disruptor, immortal]}
        strong: [disruptor_stalker]
        weak: [phoenix_ground]
      terran:
        say: Ghosts, to EMP the Templar before you stim in.
        do: {units: [ghost, marauder]}
        strong: [ghost_bio]
        weak: [mmm]
      zerg:
        say: Roaches to soak the Storms, then Lurkers.
        do: {units: [roach, lurker]}
        strong: [lurkers]
        weak: [hydra_ling_bane]

  - name: immortal_sentry
    title: Immortal army
    style: pressure
    summary: A two- or three-base push that cuts the defence up with Force Fields.
    signature:
      - 30% Immortals or Sentries, 2 Immortals, under 2 Archons
    tells:
      - 3 Immortals, 3 Sentries, no Archon
    transitions: [gateway_remax, archon_storm, deathball]
    counters:
      protoss:
        say: Fight beside Shield Batteries, and break Force Fields with an Archon.
        do: {build: shield_battery, units: [archon, zealot], stance: defend}
        strong: [chargelot_archon]
        weak: [blink_stalkers]
      terran:
        say: Marines with Stimpack, and Medivacs to lift over the Force Fields.
        do: {units: [marine, medivac], stance: defend}
        strong: [mmm]
        weak: [tank_mech]
      zerg:
        say: Ravagers for the Force Fields, and Zerglings from behind.
        do: {units: [ravager, zergling], stance: defend}
        strong: [ravager_ling_bane]
        weak: [mass_roach]

  - name: chargelot_archon
    title: Archon army
    style: standard
    summary: "The sturdy ground army: Zealots, Archons and a few Immortals."
    signature:
      - 2 Archons
    tells:
      - 4 Archons, 3 Immortals, no Disruptor or Colossus
    transitions: [archon_storm, blink_dts, mass_disruptor]
    counters:
      protoss:
        say: Match their Archons, fight in a choke, and add Disruptors.
        do: {units: [archon, disruptor]}
        strong: [disruptor_stalker]
        weak: [blink_stalkers]
      terran:
        say: Ghosts for the shields, and Widow Mines for the Zealots.
        do: {units: [ghost, widow_mine]}
        strong: [ghost_bio]
        weak: [marine_tank]
      zerg:
        say: Banelings for the Zealots, with Roaches in front, then Lurkers.
        do: {units: [baneling, roach]}
        strong: [lurkers]
        weak: [muta_ling_bane]

  - name: blink_stalkers
    title: Blink Stalkers
    style: pressure
    summary: A large pack of Stalkers that picks fights and leaves them.
    signature:
      - 40% Stalkers, 4 Stalkers, Blink
    tells:
      - 14 Stalkers, 80% Stalkers
    transitions: [gateway_remax, archon_storm, blink_dts]
    counters:
      protoss:
        say: Immortals, and Zealots with Charge.
        do: {units: [immortal, zealot], upgrade: charge}
        strong: [immortal_sentry]
        weak: [skytoss]
      terran:
        say: Marauders with Concussive Shells, and Siege Tanks at home.
        do: {units: [marauder, siege_tank], upgrade: concussive_shells}
        strong: [marine_tank]
        weak: [battlecruiser_mech]
      zerg:
        say: Zerglings to surround, and Hydralisks behind them.
        do: {units: [zergling, hydralisk]}
        strong: [hydra_ling_bane]
        weak: [mutalisks]

  - name: mass_gateway
    title: Gateway army
    style: pressure
    summary: Many Gateways and little else, most often Zealots everywhere at once.
    signature:
      - 50% Zealots or Stalkers or Adepts or Sentries, 4 Zealots or Stalkers or Adepts or Sentries
    tells:
      - 14 Zealots, 75% Zealots, no Templar Archives
    transitions: [gateway_remax, archon_storm, deathball]
    counters:
      protoss:
        say: Archons behind a wall, with a Shield Battery.
        do: {build: shield_battery, units: archon}
        strong: [chargelot_archon]
        weak: [blink_stalkers]
      terran:
        say: Widow Mines and a wall at each base.
        do: {units: [widow_mine, hellbat]}
        strong: [bio_mine]
        weak: [tank_viking]
      zerg:
        say: Roaches and Banelings, fought on creep.
        do: {units: [roach, baneling]}
        strong: [ravager_ling_bane]
        weak: [swarm_hosts]
