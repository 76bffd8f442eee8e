# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: zerg
phase: opening
archetypes:
  - name: twelve_pool
    title: Early Pool
    style: rush
    summary: A Spawning Pool before more Drones, as in the 12 Pool, for Zerglings at about 1:50.
    signature:
      - Spawning Pool by 0:30
    tells:
      - Spawning Pool by 0:34
      - 2 Zerglings by 1:35
      - 6 Zerglings by 1:55
    transitions: [mass_roach, mass_ling_bane, mutalisks]
    counters:
      protoss:
        say: Finish the wall, put a Zealot in the gap, and add a Shield Battery.
        do: {build: shield_battery, units: zealot, stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [cannon_rush]
      terran:
        say: Finish the wall, repair it, and build the Command Center inside.
        do: {build: bunker, units: marine, stance: defend, expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Hold with Drones until your own Zerglings hatch.
        do: {units: zergling, stance: defend, expand: hold}
        strong: [pool_first]
        weak: [fast_third]

  - name: proxy_hatch
    title: Proxy or hidden Hatchery
    style: rush
    summary: A Hatchery far from home, most often to block the opponent's natural or to attack from.
    signature:
      - proxy Hatchery by 2:00
    tells:
      - proxy Hatchery by 2:00
    transitions: [mass_roach, roach_ravager, mass_ling_bane]
    counters:
      protoss:
        say: Get a Zealot and a Stalker onto the Hatchery, with a Shield Battery at home.
        do: {build: shield_battery, units: [zealot, stalker], stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [nexus_first]
      terran:
        say: Bunker beside the Hatchery, then a Siege Tank.
        do: {build: bunker, units: [marine, siege_tank], stance: defend, expand: hold}
        strong: [gas_first]
        weak: [cc_first]
      zerg:
        say: Zerglings at once, and a Spine Crawler at home.
        do: {build: spine_crawler, units: zergling, stance: defend, expand: hold}
        strong: [pool_first]
        weak: [fast_third]

  - name: roach_rush
    title: Roach rush
    style: rush
    summary: An early Roach Warren, and Roaches or Ravagers off very few Drones.
    signature:
      - Roach Warren by 3:00, 3 Roaches by 4:15
    tells:
      - Roach Warren by 2:30, no Spawning Pool by 0:30, no proxy Hatchery
      - 2 Roaches or Ravagers by 3:45, no proxy Hatchery
    transitions: [roach_ravager, mass_ling_bane, mass_roach]
    counters:
      protoss:
        say: Shield Battery at the natural, then an Immortal.
        do: {build: shield_battery, units: immortal, stance: defend, expand: hold}
        strong: [robo_expand]
        weak: [glaive_adepts]
      terran:
        say: Bunker on the high ground, then a Siege Tank or Banshee.
        do: {build: bunker, units: siege_tank, stance: defend, expand: hold}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Spine Crawler at the natural, and Zerglings to surround.
        do: {build: spine_crawler, units: [zergling, roach], stance: defend, expand: hold}
        strong: [ling_flood]
        weak: [fast_third]

  - name: ling_flood
    title: Ling flood
    style: rush
    summary: Drones stop at about twenty, and every larva becomes a Zergling with speed.
    signature:
      - 20 Zerglings by 4:00, under 34 Drones by 4:00, Extractor by 3:00
      - 20 Zerglings by 3:30, under 26 Drones by 3:30, Extractor by 3:00
    tells:
      - 16 Zerglings by 3:40, no Spawning Pool by 0:30
    transitions: [mass_roach, mass_ling_bane, roach_ravager]
    counters:
      protoss:
        say: Close the wall fully, with a Shield Battery and Adepts behind it.
        do: {build: shield_battery, units: [adept, zealot], stance: defend, expand: hold}
        strong: [glaive_adepts]
        weak: [blink_opener]
      terran:
        say: Keep the Hellions home behind a full wall.
        do: {build: bunker, units: hellion, stance: defend, expand: hold}
        strong: [hellion_opener]
        weak: [three_cc]
      zerg:
        say: Banelings at the ramp, and Queens in the gap.
        do: {build: baneling_nest, units: baneling, stance: defend, expand: hold}
        strong: [ling_bane]
        weak: [fast_third]

  - name: pool_first
    title: Pool first
    style: pressure
    summary: "The Pool before the natural: safe, with a few Zerglings to delay an expansion."
    signature:
      - Spawning Pool before 2 Hatcheries
    tells:
      - Spawning Pool by 0:55, no Spawning Pool by 0:30, 3 Hatcheries by 3:30
    transitions: [roach_ravager, mass_roach, muta_ling_bane]
    counters:
      protoss:
        say: Keep the first Adept home until the wall is done.
        do: {units: adept}
        strong: [oracle_opener]
        weak: [cannon_rush]
      terran:
        say: Keep the Reaper home until the Command Center is done.
        do: {units: reaper}
        strong: [hellion_opener]
        weak: [proxy_barracks]
      zerg:
        say: "Make six Zerglings, then Drones: your economy is ahead."
        do: {units: zergling}
        strong: [three_hatch]
        weak: [twelve_pool]

  - name: two_base_roach
    title: Two-base Roach Warren
    style: pressure
    summary: A Roach Warren before the third base, often behind a wall and with +1.
    signature:
      - 2 Hatcheries before Roach Warren, Roach Warren by 4:00 before 3 Hatcheries
    tells:
      - Roach Warren by 3:30, Evolution Chamber by 3:10, Lair by 4:30
    transitions: [mass_roach, mutalisks, roach_ravager]
    counters:
      protoss:
        say: Immortals and a Shield Battery before the third.
        do: {build: shield_battery, units: immortal}
        strong: [robo_expand]
        weak: [glaive_adepts]
      terran:
        say: Siege Tanks at the natural.
        do: {units: siege_tank}
        strong: [reaper_expand]
        weak: [hellion_opener]
      zerg:
        say: Take the third, and have your own Roaches by 5:00.
        do: {build: roach_warren, units: roach}
        strong: [safety_roaches]
        weak: [ling_bane]

  - name: two_base_lair
    title: Fast Lair
    style: pressure
    summary: A Lair by about 4:00, for Mutalisks or a Nydus Worm.
    signature:
      - Lair by 4:15
    tells:
      - Spire or Nydus Network by 4:20, no Roach Warren
    transitions: [mutalisks, muta_ling_bane, swarm_hosts]
    counters:
      protoss:
        say: Watch the main's corners for a Worm, and get Phoenixes.
        do: {build: stargate, units: phoenix}
        strong: [phoenix_opener]
        weak: [robo_expand]
      terran:
        say: Missile Turret in each mineral line, and vision of the whole main.
        do: {build: missile_turret, units: marine}
        strong: [bio_opener]
        weak: [hellion_opener]
      zerg:
        say: Spore Crawler at each base and extra Queens, then attack with Roaches.
        do: {build: spore_crawler, units: queen}
        strong: [ling_flood]
        weak: [two_base_roach]

  - name: ling_bane
    title: Early Baneling Nest
    style: pressure
    summary: Zergling speed and an early Baneling Nest, to hold the map or to bust a wall.
    signature:
      - Baneling Nest by 4:00
    tells:
      - Baneling Nest by 3:15, 3 Hatcheries by 3:00, 18 Drones by 3:30
    transitions: [mass_roach, mutalisks, roach_ravager]
    counters:
      protoss:
        say: Thicken the wall, and keep a Sentry behind it.
        do: {build: shield_battery, units: sentry}
        strong: [robo_expand]
        weak: [glaive_adepts]
      terran:
        say: Wall with large buildings, and add a Siege Tank.
        do: {units: siege_tank}
        strong: [reaper_expand]
        weak: [bio_opener]
      zerg:
        say: Keep two Banelings at each entrance, then go Roaches.
        do: {build: baneling_nest, units: baneling}
        strong: [two_base_roach]
        weak: [fast_third]

  - name: fast_third
    title: Hatch first, fast third
    style: greedy
    summary: A third Hatchery by about 2:00, before Zergling speed.
    signature:
      - 2 Hatcheries before Spawning Pool, 3 Hatcheries by 2:15
    tells:
      - 3 Hatcheries by 2:15, 3 Queens by 4:00
    transitions: [swarm_hosts, roach_ravager, muta_ling_bane]
    counters:
      protoss:
        say: Send Adepts early, and take your own third.
        do: {units: adept, expand: now}
        strong: [glaive_adepts]
        weak: [robo_expand]
      terran:
        say: Send Hellions early, and add a third Command Center.
        do: {units: hellion, expand: now}
        strong: [bio_opener]
        weak: [reaper_expand]
      zerg:
        say: Flood Zerglings before their speed is done.
        do: {units: zergling, stance: attack}
        strong: [ling_flood]
        weak: [two_base_roach]

  - name: safety_roaches
    title: Three-Hatch Roach Warren
    style: standard
    summary: Three bases with an early Roach Warren, for safety or a timing.
    signature:
      - 3 Hatcheries before Roach Warren, Roach Warren by 4:00
    tells:
      - Roach Warren by 4:00, no Roach Warren by 3:00, 3 Hatcheries by 3:00, no Baneling Nest, 3 Queens
    transitions: [mass_roach, roach_ravager, ravager_ling_bane]
    counters:
      protoss:
        say: Immortals, and a Shield Battery at the third.
        do: {build: shield_battery, units: immortal}
        strong: [oracle_opener]
        weak: [glaive_adepts]
      terran:
        say: A Banshee, and Siege Tanks in place of more Hellions.
        do: {units: [siege_tank, banshee]}
        strong: [reaper_expand]
        weak: [hellion_opener]
      zerg:
        say: Match their Roaches, and start +1.
        do: {units: roach, upgrade: weapons}
        strong: [two_base_lair]
        weak: [ling_bane]

  - name: three_hatch
    title: Hatch first, early third
    style: standard
    summary: Hatchery, gas, Pool, a third at 2:30, then Queens and Drones.
    signature:
      - 2 Hatcheries before Spawning Pool, 3 Hatcheries by 3:30
    tells:
      - 3 Hatcheries by 3:00, no Roach Warren or Baneling Nest by 4:30, 4 Queens, 25 Drones
    transitions: [mass_ling_bane, roach_ravager, muta_ling_bane]
    counters:
      protoss:
        say: Harass with an Oracle, and take a third by 4:30.
        do: {units: oracle, expand: now}
        strong: [oracle_opener]
        weak: [one_base]
      terran:
        say: Clear creep with Hellions, and add a third Command Center.
        do: {units: hellion, expand: now}
        strong: [three_cc]
        weak: [mine_drop]
      zerg:
        say: Press with Zerglings, and take your own third.
        do: {units: zergling, expand: now}
        strong: [ling_flood]
        weak: [pool_first]

  - name: hatch_first
    title: Hatch first
    style: standard
    summary: The natural before the Pool, and no third Hatchery by 3:30.
    signature:
      - 2 Hatcheries before Spawning Pool
    tells:
      - 2 Hatcheries by 1:05, Evolution Chamber by 3:45, under 3 Hatcheries by 4:30, no Roach Warren or Baneling Nest
    transitions: [mass_roach, mass_ling_bane, mutalisks]
    counters:
      protoss:
        say: Scout their main with an Adept before you take a third.
        do: {units: adept}
        strong: [oracle_opener]
        weak: [nexus_first]
      terran:
        say: Scout with Hellions, and keep a Siege Tank at home until you see a third.
        do: {units: [hellion, siege_tank]}
        strong: [hellion_opener]
        weak: [three_cc]
      zerg:
        say: Take your third, and keep Zerglings outside their natural.
        do: {units: zergling, expand: now}
        strong: [three_hatch]
        weak: [twelve_pool]
