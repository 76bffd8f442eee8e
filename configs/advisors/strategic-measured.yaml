format: 1
name: strategic-measured
role: strategic
disposition: {risk: measured, rule_following: strict}
persona: >
  Answer what you have seen, and assume the worst about what you have not. Have a solid front line
  before a third base, get detection and anti-air before they are needed, and attack only with a
  lead that is sure. Never turn back half way from an attack that is going well.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: They have the tech for cloak. Detection comes before anything else.
  - when:
      enemy_air_share: {above: 0.3}
      enemy_has: [mutalisk, brood_lord, banshee, liberator, battlecruiser, oracle, void_ray, carrier]
    then: {units: anti_air}
    why: Much of their army flies, so ours must answer it.
  - when: {stance: attack, minute: {below: 7.5}, army_ratio: {above: 1}}
    then: {stance: attack, units: front_line, expand: hold}
    why: We are ahead and on our way. Turning back now would waste both.
  - when: {bases: 1, enemy_race: zerg, army_supply: {at_least: 18}, army_ratio: {above: 2}}
    then: {stance: attack, units: front_line}
    why: Their rush is spent, and our army is twice theirs.
  - when:
      minute: {above: 5.5, below: 7.5}
      have: [charge, stimpack, zergling_movement_speed]
      army_supply: {at_least: 30}
      army_ratio: {above: 1.6}
      under_attack: false
    then: {stance: attack, units: front_line, expand: hold}
    why: Our front line has its upgrade, and the lead is clear.
  - when: {bases: 1, minute: {above: 2.2, below: 6}, army_supply: {below: 8}}
    then: {units: front_line, expand: hold, workers: 22}
    why: An attack is coming. Nothing matters but units.
  - when: {bases: 1, minute: {above: 2.2, below: 6}}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 22}
    why: A second wave follows a rush. Be ready for it before we expand.
  - when:
      minute: {above: 4, below: 6}
      enemy_race: protoss
      enemy_has: [robotics_facility, immortal]
    then: {units: [front_line, splash], upgrade: front_line, expand: hold, workers: 44}
    why: They are building heavy units. Start on ours, and take no third base yet.
  - when:
      enemy_race: zerg
      enemy_bases: {below: 3}
      minute: {above: 3, below: 5.5}
      enemy_style: [rush, pressure]
    then: {units: [front_line, anti_armor], expand: hold, workers: 32}
    why: An early attack is coming, so stop at the workers that we have.
  - when:
      enemy_race: zerg
      enemy_bases: {below: 3}
      minute: {above: 3, below: 5.5}
      enemy_has: roach
    then: {units: [front_line, anti_armor], expand: hold, workers: 32}
    why: They have Roaches and no third base. Arm before we grow.
  - when: {minute: {above: 2.2, below: 6}}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 44}
    why: Their money may be in an army, so ours must be too.
  - when:
      enemy_race: terran
      minute: {above: 5, below: 8}
      enemy_bases: {below: 3}
      army_ratio: {below: 1.2}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 44}
    why: Their two bases are paying for a push, so ours must pay for the answer.
  - when: {minute: {above: 5}, enemy_has: [colossus, robotics_bay, lurker_mp]}
    then: {units: [front_line, splash, anti_armor]}
    why: Their splash would melt a front line alone. Put heavy units behind it.
  - when: {minute: {above: 5}}
    then: {units: [front_line, splash], upgrade: front_line}
    why: Against a ground army, keep splash damage behind a front line.
  - when: {moment: opponent_read, enemy_style: rush}
    then: {counter: true}
    why: We have read their build. Play the known answer to it.
  - when: {bases: 1}
    then: {workers: 22}
    why: Nothing that we have seen calls for more than a full base.
  - then: {workers: 40}
    why: We are safe for now, so fill both bases.
