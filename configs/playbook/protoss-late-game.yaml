# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: protoss
phase: late_game
archetypes:
  - name: golden_armada
    title: Mothership fleet
    style: greedy
    summary: "A Mothership over Carriers, Tempests and Templar: the full fleet."
    signature:
      - Mothership, 15% Carriers or Tempests or Void Rays
    tells:
      - Mothership, 2 Carriers or Tempests
    transitions: [carriers, tempests, archon_storm]
    counters:
      protoss:
        say: Tempests to pick off the Mothership, with an Observer.
        do: {units: [tempest, observer]}
        strong: [tempests]
        weak: [deathball]
      terran:
        say: "Vikings and Ghosts: scan, EMP, and focus the Mothership."
        do: {units: [viking, ghost]}
        strong: [ghost_liberator]
        weak: [late_bio]
      zerg:
        say: Abduct with Vipers into Corruptors, over Spore Crawlers.
        do: {build: spore_crawler, units: [viper, corruptor]}
        strong: [brood_infestor]
        weak: [hydra_bane]

  - name: carriers
    title: Carrier fleet
    style: greedy
    summary: Carriers with air upgrades, and Archons or Storm beneath them.
    signature:
      - 15% Carriers, 2 Carriers
    tells:
      - 3 Carriers
    transitions: [archon_storm, blink_dts, golden_armada]
    counters:
      protoss:
        say: Tempests, kept at their full range.
        do: {units: [tempest, archon]}
        strong: [tempests]
        weak: [mass_disruptor]
      terran:
        say: Battlecruisers with Yamato, or Vikings on the Carriers themselves.
        do: {units: [viking, battlecruiser]}
        strong: [mass_battlecruiser]
        weak: [cyclone_mech]
      zerg:
        say: Corruptors on the Carriers, not the Interceptors.
        do: {units: [corruptor, viper]}
        strong: [ling_bane_corruptor]
        weak: [roach_remax]

  - name: tempests
    title: Tempest fleet
    style: standard
    summary: Tempests that chip away from beyond reach.
    signature:
      - 10% Tempests, 2 Tempests
    tells:
      - 3 Tempests
    transitions: [archon_storm, blink_dts, carriers]
    counters:
      protoss:
        say: Blink under them with Stalkers.
        do: {units: stalker, upgrade: blink}
        strong: [gateway_remax]
        weak: [carriers]
      terran:
        say: Vikings to close the distance, and drops where the fleet is not.
        do: {units: [viking, marine]}
        strong: [late_bio]
        weak: [ranged_liberators]
      zerg:
        say: Dive with Corruptors, and counter-attack with Zerglings.
        do: {units: [corruptor, zergling]}
        strong: [ling_bane_corruptor]
        weak: [brood_corruptor]

  - name: blink_dts
    title: Dark Templar squads
    style: pressure
    summary: Squads of Dark Templar that take out outlying bases and vanish.
    signature:
      - 15% Dark Templar, 4 Dark Templar
    tells:
      - 7 Dark Templar
    transitions: [mass_disruptor, gateway_remax, carriers]
    counters:
      protoss:
        say: Photon Cannons at the outer bases, and an Observer with the army.
        do: {build: photon_cannon, units: observer}
        strong: [carriers]
        weak: [mass_disruptor]
      terran:
        say: Missile Turret and Widow Mines at each outer base.
        do: {build: missile_turret, units: widow_mine}
        strong: [mine_parade]
        weak: [thor_mech]
      zerg:
        say: Spore and Spine Crawlers at the outer bases, and an Overseer.
        do: {build: spore_crawler, units: overseer}
        strong: [muta_switch]
        weak: [lurker_viper]

  - name: mass_disruptor
    title: Disruptor army
    style: standard
    summary: So many Novas that a ground army can never close in.
    signature:
      - 12% Disruptors, 2 Disruptors
    tells:
      - 4 Disruptors
    transitions: [blink_dts, archon_storm]
    counters:
      protoss:
        say: "Go to the air: Disruptors cannot shoot up."
        do: {units: [carrier, phoenix]}
        strong: [carriers]
        weak: [archon_storm]
      terran:
        say: Liberators with range, moved up one at a time.
        do: {units: liberator, upgrade: advanced_ballistics}
        strong: [ranged_liberators]
        weak: [late_bio]
      zerg:
        say: Brood Lords, or Vipers to abduct the Disruptors.
        do: {units: [brood_lord, viper]}
        strong: [brood_corruptor]
        weak: [roach_remax]

  - name: deathball
    title: Colossus army
    style: standard
    summary: Colossi, Stalkers and Archons, moved as one.
    signature:
      - 8% Colossi, 2 Colossi
    tells:
      - 3 Colossi
    transitions: [archon_storm, mass_disruptor, blink_dts]
    counters:
      protoss:
        say: Tempests for the Colossi, and Disruptors for the rest.
        do: {units: [tempest, disruptor]}
        strong: [tempests]
        weak: [gateway_remax]
      terran:
        say: Vikings for the Colossi, and Ghosts for the shields.
        do: {units: [viking, ghost]}
        strong: [ghost_liberator]
        weak: [late_bio]
      zerg:
        say: Vipers to abduct the Colossi into Corruptors.
        do: {units: [viper, corruptor]}
        strong: [lurker_viper]
        weak: [hydra_bane]

  - name: archon_storm
    title: Templar or Archon army
    style: standard
    summary: Templar and Archons in numbers, behind Zealots.
    signature:
      - 25% High Templar or Archons, 3 High Templar or Archons
    tells:
      - 10 High Templar or Archons, 55% High Templar or Archons
    transitions: [tempests, blink_dts, mass_disruptor]
    counters:
      protoss:
        say: Disruptors, which outrange both Storm and Archons.
        do: {units: [disruptor, immortal]}
        strong: [mass_disruptor]
        weak: [gateway_remax]
      terran:
        say: Ghosts first in every fight, then Liberators.
        do: {units: [ghost, liberator]}
        strong: [ghost_army]
        weak: [mine_parade]
      zerg:
        say: Brood Lords or Lurkers, well spread.
        do: {units: [brood_lord, lurker]}
        strong: [brood_corruptor]
        weak: [muta_switch]

  - name: gateway_remax
    title: Gateway army
    style: pressure
    summary: Zealots and Stalkers, traded and warped in again from a large economy.
    signature:
      - 50% Zealots or Stalkers or Adepts or Sentries, 4 Zealots or Stalkers or Adepts or Sentries
    tells:
      - 20 Zealots or Stalkers, 90% Zealots or Stalkers
    transitions: [carriers, golden_armada, mass_disruptor]
    counters:
      protoss:
        say: Archons and Colossi, with Photon Cannons for the run-bys.
        do: {build: photon_cannon, units: [archon, colossus]}
        strong: [deathball]
        weak: [tempests]
      terran:
        say: Planetary Fortresses outside, and Widow Mines with the army.
        do: {units: [widow_mine, marauder]}
        strong: [mine_parade]
        weak: [air_control]
      zerg:
        say: Lurkers, with Spine Crawlers at the outer bases.
        do: {build: spine_crawler, units: lurker}
        strong: [lurker_viper]
        weak: [ling_bane_corruptor]
