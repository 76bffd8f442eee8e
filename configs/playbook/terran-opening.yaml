# Model-written. A game takes the first signature that it fits: see docs/playbook.md.
format: 1
race: terran
phase: opening
archetypes:
  - name: proxy_barracks
    title: Proxy Barracks
    style: rush
    summary: Barracks hidden near the opponent, for Marines, Reapers or Marauders and a Bunker.
    signature:
      - proxy Barracks by 2:00
    tells:
      - proxy Barracks by 1:30
      - 2 proxy Barracks
    transitions: [marine_tank, battlecruiser_mech, mmm]
    counters:
      protoss:
        say: Shield Battery at the ramp, and Stalkers before the natural.
        do: {build: shield_battery, units: stalker, stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [oracle_opener]
      terran:
        say: Stay on the high ground until a Cyclone is out.
        do: {build: bunker, units: cyclone, stance: defend, expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Pull Drones to stop the Bunker, and add a Spine Crawler.
        do: {build: spine_crawler, units: zergling, stance: defend, expand: hold}
        strong: [pool_first]
        weak: [fast_third]

  - name: barracks_rush
    title: Early multi-Barracks
    style: rush
    summary: Two or more Barracks at home before any expansion, for Marines or Reapers.
    signature:
      - 2 Barracks before 2 Command Centers, 2 Barracks by 2:15
    tells:
      - 2 Barracks by 1:35, no proxy Barracks
      - 3 Barracks by 2:30, no proxy Barracks
    transitions: [marine_tank, mmm, bio_viking]
    counters:
      protoss:
        say: Shield Battery at the front, and kite with Stalkers.
        do: {build: shield_battery, units: stalker, stance: defend, expand: hold}
        strong: [two_gate_expand]
        weak: [oracle_opener]
      terran:
        say: Bunker at the ramp, then a Hellion or Cyclone.
        do: {build: bunker, units: cyclone, stance: defend, expand: hold}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Extra Queens, and Zerglings with speed.
        do: {units: [queen, zergling], upgrade: metabolic_boost, stance: defend, expand: hold}
        strong: [pool_first]
        weak: [fast_third]

  - name: proxy_starport
    title: Proxy Factory or Starport
    style: pressure
    summary: Hidden tech that delivers Widow Mines, Hellions or a Liberator early.
    signature:
      - proxy Factory or proxy Starport by 3:30
    tells:
      - proxy Starport by 3:30, no proxy Barracks
      - proxy Factory by 3:00, no proxy Barracks
    transitions: [mmm, bio_mine, marine_tank]
    counters:
      protoss:
        say: Stalkers in the main, a Shield Battery, and an Observer.
        do: {build: shield_battery, units: [stalker, observer]}
        strong: [phoenix_opener]
        weak: [glaive_adepts]
      terran:
        say: A Viking and a Cyclone, kept at home.
        do: {units: [viking, cyclone]}
        strong: [gas_first]
        weak: [three_cc]
      zerg:
        say: Spore Crawler in each mineral line, and extra Queens.
        do: {build: spore_crawler, units: queen}
        strong: [three_hatch]
        weak: [ling_flood]

  - name: battlecruiser_rush
    title: Battlecruiser rush
    style: pressure
    summary: An early Fusion Core, and a Battlecruiser that jumps into the main.
    signature:
      - Fusion Core by 4:45, Battlecruiser by 7:00
    tells:
      - Fusion Core by 4:00
      - Fusion Core, Battlecruiser
    transitions: [battlecruiser_mech, tank_mech, battle_mech]
    counters:
      protoss:
        say: Blink Stalkers, with a Shield Battery in the main.
        do: {build: shield_battery, units: stalker, upgrade: blink}
        strong: [blink_opener]
        weak: [robo_expand]
      terran:
        say: Vikings and a Cyclone, waiting in the main.
        do: {units: [viking, cyclone]}
        strong: [reaper_expand]
        weak: [hellion_opener]
      zerg:
        say: Seven Queens, then a Spire for Corruptors.
        do: {build: spire, units: [queen, corruptor]}
        strong: [two_base_lair]
        weak: [safety_roaches]

  - name: one_base
    title: One-base Terran
    style: pressure
    summary: "No natural by 4:00: usually Marines, a Siege Tank and something from a Starport."
    signature:
      - under 2 Command Centers by 4:00
    tells:
      - Starport by 2:40, under 2 Command Centers by 4:30, 8 Marines, Siege Tank
    transitions: [marine_tank, mmm, tank_viking]
    counters:
      protoss:
        say: Shield Battery at the natural, then Immortals, and no third base.
        do: {build: shield_battery, units: immortal, expand: hold}
        strong: [robo_expand]
        weak: [nexus_first]
      terran:
        say: Siege Tanks at the natural, and a Viking for vision.
        do: {units: [siege_tank, viking], expand: hold}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Extra Queens, and Zerglings to meet the push on its way.
        do: {units: [queen, zergling], expand: hold}
        strong: [safety_roaches]
        weak: [fast_third]

  - name: cc_first
    title: Command Center first
    style: greedy
    summary: The natural before any Barracks.
    signature:
      - 2 Command Centers before Barracks
    tells:
      - 2 Command Centers by 1:05
    transitions: [mmm, marine_tank, bio_mine]
    counters:
      protoss:
        say: Send an Adept and a Stalker across at once.
        do: {units: [adept, stalker]}
        strong: [proxy_gateways]
        weak: [robo_expand]
      terran:
        say: Send Reapers across, then Hellions.
        do: {units: [reaper, hellion]}
        strong: [barracks_rush]
        weak: [reaper_expand]
      zerg:
        say: Take a third Hatchery at once, and make Drones.
        do: {expand: now}
        strong: [twelve_pool]
        weak: [two_base_roach]

  - name: bio_opener
    title: Multi-Barracks bio
    style: pressure
    summary: More Barracks before the Starport, for an early Stimpack timing such as the 2-1-1.
    signature:
      - 2 Barracks before Starport, 2 Barracks before 3 Command Centers, 6 Marines or Marauders
    tells:
      - 3 Barracks by 3:30, 2 Command Centers by 2:00
    transitions: [ghost_bio, bio_mine, mmm]
    counters:
      protoss:
        say: Shield Battery at the natural, and a Colossus on the way.
        do: {build: shield_battery, units: [colossus, sentry]}
        strong: [robo_expand]
        weak: [phoenix_opener]
      terran:
        say: Siege Tanks at the natural.
        do: {units: siege_tank}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Queens and twenty Zerglings by 5:00, then Banelings.
        do: {build: baneling_nest, units: [zergling, queen]}
        strong: [ling_bane]
        weak: [two_base_lair]

  - name: gas_first
    title: Factory expand
    style: pressure
    summary: The Factory before the natural, for early Reapers, Hellions and a Cyclone.
    signature:
      - Factory before 2 Command Centers, 2 Command Centers
    tells:
      - Factory by 1:42, no proxy Factory or proxy Starport or proxy Barracks
    transitions: [tank_viking, tank_mech, marine_tank]
    counters:
      protoss:
        say: Shield Battery in the natural's mineral line, and Stalkers at home.
        do: {build: shield_battery, units: stalker}
        strong: [blink_opener]
        weak: [dark_templar]
      terran:
        say: Keep your Reapers home until a Cyclone is out.
        do: {units: cyclone}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Block the ramp with Queens, and get Zergling speed.
        do: {units: queen, upgrade: metabolic_boost}
        strong: [safety_roaches]
        weak: [fast_third]

  - name: three_cc
    title: Three Command Centers
    style: greedy
    summary: A third Command Center before the Starport.
    signature:
      - 3 Command Centers before Starport
    tells:
      - 3 Command Centers by 3:00
    transitions: [marine_tank, bio_mine, mmm]
    counters:
      protoss:
        say: Press with Blink Stalkers, and take your own third.
        do: {units: stalker, upgrade: blink, expand: now}
        strong: [blink_opener]
        weak: [robo_expand]
      terran:
        say: Push with Siege Tanks and a Raven before their economy pays.
        do: {units: [siege_tank, raven]}
        strong: [gas_first]
        weak: [reaper_expand]
      zerg:
        say: Drone freely, and take a fourth base.
        do: {expand: now}
        strong: [roach_rush]
        weak: [safety_roaches]

  - name: banshee_opener
    title: Banshee opener
    style: pressure
    summary: A Tech Lab on the first Starport, for Banshees that are often cloaked.
    signature:
      - Banshee by 5:30
    tells:
      - Banshee by 5:30, no proxy Starport, 2 Command Centers by 2:00
    transitions: [hellion_banshee, marine_tank, battle_mech]
    counters:
      protoss:
        say: Get an Observer, and keep Stalkers in the mineral lines.
        do: {units: [observer, stalker]}
        strong: [phoenix_opener]
        weak: [glaive_adepts]
      terran:
        say: A Viking and a Raven, and save a scan.
        do: {units: [viking, raven]}
        strong: [reaper_expand]
        weak: [bio_opener]
      zerg:
        say: Spore Crawler at each base, and extra Queens.
        do: {build: spore_crawler, units: queen}
        strong: [two_base_lair]
        weak: [safety_roaches]

  - name: mine_drop
    title: Widow Mines and Medivac
    style: pressure
    summary: Early Widow Mines, usually dropped into the mineral lines.
    signature:
      - Widow Mine by 4:15, Medivac by 5:00
    tells:
      - 2 Widow Mines by 4:00, no proxy Factory or proxy Starport
    transitions: [ghost_bio, bio_mine, marine_tank]
    counters:
      protoss:
        say: Stalkers at the main's edge and an Observer; pull the Probes at once.
        do: {units: [stalker, observer]}
        strong: [blink_opener]
        weak: [glaive_adepts]
      terran:
        say: A Viking on patrol, and a Missile Turret in the main.
        do: {build: missile_turret, units: viking}
        strong: [reaper_expand]
        weak: [three_cc]
      zerg:
        say: Spore Crawler in each mineral line, and Queens on the edge.
        do: {build: spore_crawler, units: queen}
        strong: [three_hatch]
        weak: [ling_flood]

  - name: hellion_opener
    title: Hellion opener
    style: standard
    summary: Reactor Hellions for the map, with a Banshee, Viking or Liberator to follow.
    signature:
      - 4 Hellions by 4:30
    tells:
      - 4 Hellions by 4:30, Banshee or Liberator or Viking or Medivac by 4:30, 2 Command Centers by 2:00
    transitions: [marine_tank, bio_mine, mmm]
    counters:
      protoss:
        say: Wall the natural, and keep Stalkers in the gap.
        do: {build: shield_battery, units: stalker}
        strong: [blink_opener]
        weak: [glaive_adepts]
      terran:
        say: Raise the wall, and keep a Cyclone in the main.
        do: {units: cyclone}
        strong: [reaper_expand]
        weak: [bio_opener]
      zerg:
        say: Queens at the ramp, and a Spore Crawler at each base by 4:30.
        do: {build: spore_crawler, units: queen}
        strong: [safety_roaches]
        weak: [ling_flood]

  - name: reaper_expand
    title: Reaper expand
    style: standard
    summary: A Reaper and a natural, then usually one each of Factory and Starport for Tanks and a Raven.
    signature:
      - Barracks before 2 Command Centers, Reaper by 2:45, 2 Command Centers
    tells:
      - Cyclone or Siege Tank by 4:15, Raven by 5:00, 2 Command Centers by 2:00
    transitions: [marine_tank, tank_viking, ghost_bio]
    counters:
      protoss:
        say: Take a third base, and have Charge ready for the Tank push.
        do: {upgrade: charge, expand: now}
        strong: [blink_opener]
        weak: [dark_templar]
      terran:
        say: Match their Ravens and Siege Tanks, then take a third.
        do: {units: [raven, siege_tank]}
        strong: [three_cc]
        weak: [bio_opener]
      zerg:
        say: Drone to three bases, then Zerglings for the Tank push.
        do: {units: zergling, expand: now}
        strong: [fast_third]
        weak: [roach_rush]

  - name: barracks_expand
    title: Barracks expand
    style: standard
    summary: A natural behind Marines, with no early Reaper.
    signature:
      - Barracks before 2 Command Centers, 2 Command Centers
    tells:
      - 2 Marines by 2:15, 2 Command Centers by 2:00, Siege Tank by 5:00, no Reaper
    transitions: [marine_tank, mmm, tank_viking]
    counters:
      protoss:
        say: Poke with an Adept, and take a third base.
        do: {units: adept, expand: now}
        strong: [blink_opener]
        weak: [proxy_gateways]
      terran:
        say: Scout with a Reaper, and match their Siege Tanks.
        do: {units: [reaper, siege_tank]}
        strong: [gas_first]
        weak: [barracks_rush]
      zerg:
        say: Keep the Overlords on high ground, and drone to three bases.
        do: {expand: now}
        strong: [fast_third]
        weak: [twelve_pool]
