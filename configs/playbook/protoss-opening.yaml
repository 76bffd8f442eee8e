# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: protoss
phase: opening
archetypes:
  - name: cannon_rush
    title: Cannon rush
    style: rush
    summary: An early Forge, and Photon Cannons walked into the opponent's base.
    signature:
      - proxy Photon Cannon by 3:30
    tells:
      - proxy Photon Cannon by 3:00
      - Forge by 1:15
      - proxy Photon Cannon
    transitions: [skytoss, immortal_sentry, mass_gateway]
    counters:
      protoss:
        say: Pull four Probes for each unfinished Cannon, and get Stalkers out.
        do: {units: stalker, expand: hold}
        strong: [two_gate_expand]
        weak: [robo_expand]
      terran:
        say: Kill the Probe with Marines, then outrange the Cannons with a Siege Tank.
        do: {units: [marine, siege_tank], expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Give up the natural if the Cannons finish, and break out with Ravagers.
        do: {build: roach_warren, units: ravager, expand: hold}
        strong: [roach_rush]
        weak: [fast_third]

  - name: proxy_gateways
    title: Proxy Gateway
    style: rush
    summary: Gateways hidden near the opponent, for Zealots or Stalkers before any defence is up.
    signature:
      - proxy Gateway by 2:00
    tells:
      - proxy Gateway by 2:00, no Forge or Photon Cannon
      - proxy Gateway by 2:00, Zealot by 2:15
    transitions: [chargelot_storm, blink_stalkers, colossus]
    counters:
      protoss:
        say: Wall the ramp, add a Shield Battery, and kite with Stalkers.
        do: {build: shield_battery, units: stalker, stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [oracle_opener]
      terran:
        say: Bunker at the top of the ramp, and keep SCVs there to repair.
        do: {build: bunker, units: marine, stance: defend, expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Spine Crawler at the natural, then Roaches.
        do: {build: spine_crawler, units: roach, stance: defend, expand: hold}
        strong: [pool_first]
        weak: [fast_third]

  - name: proxy_robo
    title: Proxy Robo
    style: rush
    summary: Immortals and a Warp Prism, built beside the opponent and backed by Shield Batteries.
    signature:
      - proxy Robotics Facility by 3:30
    tells:
      - proxy Robotics Facility by 3:00
      - proxy Robotics Facility, no proxy Photon Cannon
    transitions: [blink_stalkers, mass_gateway, adept_all_in]
    counters:
      protoss:
        say: Shield Battery on the high ground, then Immortals of your own.
        do: {build: shield_battery, units: immortal, stance: defend, expand: hold}
        strong: [phoenix_opener]
        weak: [blink_opener]
      terran:
        say: Bunker at the natural, and a Siege Tank behind it.
        do: {build: bunker, units: siege_tank, stance: defend, expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Stop Drones, and surround the Immortals with Zerglings and Queens.
        do: {units: [zergling, queen], stance: defend, expand: hold}
        strong: [ling_flood]
        weak: [two_base_roach]

  - name: proxy_stargate
    title: Proxy Stargate
    style: rush
    summary: A hidden Stargate that puts an Oracle or Void Rays on the opponent's doorstep.
    signature:
      - proxy Stargate by 3:30
    tells:
      - proxy Stargate by 3:00
      - proxy Stargate
    transitions: [chargelot_archon, chargelot_storm, adept_all_in]
    counters:
      protoss:
        say: Shield Battery in the mineral line, with Stalkers beside it.
        do: {build: shield_battery, units: stalker, stance: defend}
        strong: [two_gate_expand]
        weak: [proxy_robo]
      terran:
        say: Marines in the mineral line, then a Cyclone.
        do: {units: [marine, cyclone], stance: defend}
        strong: [mine_drop]
        weak: [hellion_opener]
      zerg:
        say: Spore Crawler in each mineral line, and extra Queens.
        do: {build: spore_crawler, units: queen}
        strong: [three_hatch]
        weak: [two_base_roach]

  - name: dark_templar
    title: Fast Dark Shrine
    style: pressure
    summary: "A fast Dark Shrine: a win against no detection, and an Archon drop otherwise."
    signature:
      - Dark Shrine by 4:00
      - Dark Shrine by 5:00 before Stargate, no Charge or Blink or Resonating Glaives
    tells:
      - Dark Shrine by 4:00
      - Dark Shrine, 2 Dark Templar
    transitions: [chargelot_archon, chargelot_storm, immortal_sentry]
    counters:
      protoss:
        say: Get an Observer now, and keep it at home.
        do: {units: observer}
        strong: [robo_expand]
        weak: [blink_opener]
      terran:
        say: Missile Turret at the natural, and save a scan.
        do: {build: missile_turret, units: raven}
        strong: [reaper_expand]
        weak: [bio_opener]
      zerg:
        say: Spore Crawler at each base, then Roaches for the Archons.
        do: {build: spore_crawler, units: roach}
        strong: [safety_roaches]
        weak: [ling_flood]

  - name: one_base
    title: One-base Protoss
    style: rush
    summary: "No natural by 4:00: usually three or four Gateways, with an Immortal or Blink."
    signature:
      - under 2 Nexuses by 4:00
    tells:
      - 3 Gateways by 3:00, under 2 Nexuses by 3:00, no proxy Pylon
      - 2 Gateways by 1:30, 5 Stalkers or Zealots by 4:00, under 2 Nexuses by 3:30
    transitions: [adept_all_in, phoenix_ground, disruptor_stalker]
    counters:
      protoss:
        say: Shield Battery at the ramp, a Sentry to hold it, then an Immortal.
        do: {build: shield_battery, units: [immortal, stalker], stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [oracle_opener]
      terran:
        say: Two Bunkers and a Siege Tank before any third base.
        do: {build: bunker, units: siege_tank, stance: defend, expand: hold}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Stay on two bases, with a Spine Crawler and Roaches.
        do: {build: spine_crawler, units: roach, stance: defend, expand: hold}
        strong: [two_base_roach]
        weak: [fast_third]

  - name: forge_first
    title: Forge first
    style: greedy
    summary: A Forge before any Gateway, for Photon Cannons that guard an early natural.
    signature:
      - Forge before Gateway
    tells:
      - Forge by 1:30, 2 Nexuses by 2:30, no proxy Pylon or proxy Photon Cannon
    transitions: [skytoss, immortal_sentry, mass_gateway]
    counters:
      protoss:
        say: Stay out of the Cannons' range, and take your own natural.
        do: {expand: now}
        strong: [robo_expand]
        weak: [proxy_gateways]
      terran:
        say: Take a third base, and get Siege Tanks to outrange the Cannons.
        do: {units: siege_tank, expand: now}
        strong: [three_cc]
        weak: [barracks_rush]
      zerg:
        say: "Take a third Hatchery, and make Drones: their army will be late."
        do: {expand: now}
        strong: [fast_third]
        weak: [ling_flood]

  - name: phoenix_opener
    title: Phoenix opener
    style: standard
    summary: Stargate first, for Phoenixes that scout, lift workers and deny drops.
    signature:
      - Stargate before Robotics Facility or Twilight Council, 2 Phoenixes before Oracle or Void Ray
    tells:
      - 2 Phoenixes by 4:15, no Oracle, no proxy Stargate
    transitions: [colossus, chargelot_archon, disruptor_stalker]
    counters:
      protoss:
        say: Keep Stalkers in both mineral lines, and research Blink.
        do: {units: stalker, upgrade: blink}
        strong: [blink_opener]
        weak: [proxy_robo]
      terran:
        say: Keep the Medivacs home, and push with Marines and Stimpack.
        do: {units: marine, upgrade: stimpack}
        strong: [bio_opener]
        weak: [mine_drop]
      zerg:
        say: Pull the Overlords back, and put a Spore Crawler at each base.
        do: {build: spore_crawler, units: queen}
        strong: [ling_flood]
        weak: [two_base_lair]

  - name: oracle_opener
    title: Oracle opener
    style: standard
    summary: Stargate first, for an Oracle that harasses and then guards the third base.
    signature:
      - Stargate before Robotics Facility or Twilight Council, Oracle before 2 Void Rays, Oracle before 8 Adepts
    tells:
      - 2 Oracles by 4:30, 2 Nexuses by 2:00
    transitions: [chargelot_storm, chargelot_archon, colossus]
    counters:
      protoss:
        say: Shield Battery in each mineral line, and two Stalkers at home.
        do: {build: shield_battery, units: stalker}
        strong: [phoenix_opener]
        weak: [proxy_robo]
      terran:
        say: Widow Mine or six Marines in each mineral line.
        do: {units: [widow_mine, marine]}
        strong: [mine_drop]
        weak: [hellion_opener]
      zerg:
        say: Spore Crawler and two Queens at each base, then Drones.
        do: {build: spore_crawler, units: queen}
        strong: [three_hatch]
        weak: [ling_flood]

  - name: void_ray_opener
    title: Void Ray opener
    style: standard
    summary: Stargate first, for Void Rays that clear Overlords and guard the third base.
    signature:
      - Stargate before Robotics Facility or Twilight Council, Void Ray
    tells:
      - 2 Void Rays by 5:00, no Oracle, no proxy Stargate
    transitions: [skytoss, chargelot_archon, phoenix_ground]
    counters:
      protoss:
        say: Stalkers with Blink, and step back from Prismatic Alignment.
        do: {units: stalker, upgrade: blink}
        strong: [blink_opener]
        weak: [robo_expand]
      terran:
        say: Marines with Stimpack, and a Viking.
        do: {units: [marine, viking], upgrade: stimpack}
        strong: [bio_opener]
        weak: [hellion_opener]
      zerg:
        say: Pull the Overlords home, and make extra Queens.
        do: {units: queen}
        strong: [three_hatch]
        weak: [two_base_roach]

  - name: glaive_adepts
    title: Glaive Adepts
    style: pressure
    summary: Twilight Council first, for Adepts that shade between mineral lines.
    signature:
      - Twilight Council before Robotics Facility or Stargate, Resonating Glaives by 7:00 before Blink or Charge
      - Resonating Glaives by 7:00 before Blink or Charge, 8 Adepts before Oracle, Stargate before Robotics Facility
    tells:
      - Twilight Council by 3:00, 7 Adepts by 5:00
    transitions: [chargelot_archon, adept_all_in, immortal_sentry]
    counters:
      protoss:
        say: Close the wall, and meet the shades with Stalkers.
        do: {build: shield_battery, units: stalker, stance: defend}
        strong: [robo_expand]
        weak: [dark_templar]
      terran:
        say: Raise the wall, and fill a Bunker with Marauders.
        do: {build: bunker, units: marauder, stance: defend}
        strong: [mine_drop]
        weak: [three_cc]
      zerg:
        say: Roach Warren now, and split Roaches between your bases.
        do: {build: roach_warren, units: roach, stance: defend}
        strong: [safety_roaches]
        weak: [fast_third]

  - name: blink_opener
    title: Blink opener
    style: pressure
    summary: Twilight Council first, for Blink Stalkers that hold drops and then take the map.
    signature:
      - Twilight Council before Robotics Facility or Stargate, Blink by 7:00 before Charge or Resonating Glaives
    tells:
      - Twilight Council by 2:50, 2 Nexuses by 2:00, 4 Stalkers by 4:30
    transitions: [colossus, chargelot_storm, mass_gateway]
    counters:
      protoss:
        say: Immortals beside a Shield Battery, away from the cliff.
        do: {build: shield_battery, units: immortal}
        strong: [robo_expand]
        weak: [phoenix_opener]
      terran:
        say: Siege Tank covering the main's cliff, and a Bunker at the front.
        do: {build: bunker, units: siege_tank}
        strong: [reaper_expand]
        weak: [mine_drop]
      zerg:
        say: Zerglings with speed, to surround them off creep or on it.
        do: {units: zergling, upgrade: metabolic_boost}
        strong: [ling_flood]
        weak: [two_base_roach]

  - name: charge_opener
    title: Charge opener
    style: pressure
    summary: Twilight Council first, for Zealots with Charge, often off many Gateways.
    signature:
      - Twilight Council before Robotics Facility or Stargate, Charge by 7:00 before Blink or Resonating Glaives
    tells:
      - Twilight Council by 3:30, 6 Zealots by 5:30, under 4 Stalkers or Adepts
    transitions: [chargelot_archon, chargelot_storm, mass_gateway]
    counters:
      protoss:
        say: Close the wall, and keep Archons or Adepts behind it.
        do: {build: shield_battery, units: [adept, archon]}
        strong: [dark_templar]
        weak: [blink_opener]
      terran:
        say: Wall the natural, with Widow Mines behind a Bunker.
        do: {build: bunker, units: widow_mine}
        strong: [mine_drop]
        weak: [three_cc]
      zerg:
        say: Roaches, and fight on creep beside the Queens.
        do: {build: roach_warren, units: roach}
        strong: [safety_roaches]
        weak: [ling_flood]

  - name: two_gate_expand
    title: Two-Gate expand
    style: standard
    summary: "Two Gateways' worth of Stalkers, Sentries or Adepts, then the natural: the safe mirror build."
    signature:
      - 2 Gateways before 2 Nexuses, under 3 Gateways before 2 Nexuses, 2 Nexuses
    tells:
      - 2 Gateways by 1:30, 2 Nexuses by 3:15, 2 Sentries by 3:30
    transitions: [chargelot_archon, blink_stalkers, disruptor_stalker]
    counters:
      protoss:
        say: Keep the wall shut against Adepts, and take your own natural.
        do: {units: stalker, expand: now}
        strong: [oracle_opener]
        weak: [proxy_gateways]
      terran:
        say: Bunker at the natural, then carry on with your tech.
        do: {build: bunker}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Make ten Zerglings with speed, then take the third.
        do: {units: zergling, upgrade: metabolic_boost}
        strong: [three_hatch]
        weak: [twelve_pool]

  - name: robo_expand
    title: Robo expand
    style: standard
    summary: A natural and a Robotics Facility, for Observers, Immortals or a quick Colossus.
    signature:
      - Robotics Facility before Twilight Council or Stargate, 2 Nexuses
    tells:
      - Robotics Facility by 2:35, 2 Nexuses by 2:00, 2 Observers or Immortals by 4:30
    transitions: [colossus, chargelot_archon, chargelot_storm]
    counters:
      protoss:
        say: "Take a base, and add a Stargate: Immortals cannot shoot up."
        do: {build: stargate, units: phoenix}
        strong: [phoenix_opener]
        weak: [dark_templar]
      terran:
        say: Take a third base, and get a Raven for the Colossi.
        do: {units: raven, expand: now}
        strong: [three_cc]
        weak: [mine_drop]
      zerg:
        say: Drone to three bases, with Queens ready for the Warp Prism.
        do: {units: queen, expand: now}
        strong: [fast_third]
        weak: [roach_rush]

  - name: nexus_first
    title: Nexus first
    style: greedy
    summary: The natural before any Gateway.
    signature:
      - 2 Nexuses before Gateway
    tells:
      - 2 Nexuses by 1:05, no Stargate or Robotics Facility or Twilight Council by 5:00
    transitions: [colossus, chargelot_archon, blink_stalkers]
    counters:
      protoss:
        say: Send your first two Adepts or Stalkers across at once.
        do: {units: [adept, stalker]}
        strong: [two_gate_expand]
        weak: [robo_expand]
      terran:
        say: Send the Reaper across, and add a third Command Center.
        do: {units: reaper, expand: now}
        strong: [proxy_barracks]
        weak: [reaper_expand]
      zerg:
        say: Take a third Hatchery at once, and make Drones.
        do: {expand: now}
        strong: [twelve_pool]
        weak: [two_base_roach]

  - name: gateway_expand
    title: Gateway expand
    style: standard
    summary: A natural behind Gateway units, with no early tech that has a name of its own.
    signature:
      - Gateway before 2 Nexuses, 2 Nexuses
    tells:
      - 2 Nexuses by 2:30, 4 Gateways by 4:00, no Stargate or Robotics Facility or Twilight Council by 5:30
    transitions: [mass_gateway, blink_stalkers, colossus]
    counters:
      protoss:
        say: Shield Battery at the natural, then an Immortal.
        do: {build: shield_battery, units: immortal}
        strong: [robo_expand]
        weak: [nexus_first]
      terran:
        say: Bunker at the natural, then a Siege Tank.
        do: {build: bunker, units: siege_tank}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Zerglings with speed, and an Overlord in to see their tech.
        do: {units: zergling, upgrade: metabolic_boost}
        strong: [safety_roaches]
        weak: [fast_third]
