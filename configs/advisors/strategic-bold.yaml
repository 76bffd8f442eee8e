format: 1
name: strategic-bold
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Make them answer you. Mass cheap bodies on two bases, get the upgrade that carries them into the
  fight, and hit in the minute in which they have paid for a base or for tech and have no army to
  show for it. Prefer damage to safety, and weapons to armour.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: Cloak is the one thing that stops a push dead. Bring a detector.
  - when:
      enemy_air_share: {above: 0.3}
      enemy_has: [mutalisk, brood_lord, banshee, liberator, battlecruiser, oracle, void_ray, carrier]
    then: {units: anti_air}
    why: They are going to the air. Mass what shoots up and hit before they have a fleet.
  - when: {bases: 1, enemy_race: zerg, army_supply: {at_least: 18}, army_ratio: {above: 1.5}}
    then: {stance: attack, units: front_line}
    why: Their rush has failed, and they have nothing behind it. Go before they make workers.
  - when:
      minute: {above: 5.3, below: 7.5}
      have: [charge, stimpack, zergling_movement_speed]
      army_supply: {at_least: 26}
      army_ratio: {above: 1}
      under_attack: false
    then: {stance: attack, units: front_line, expand: hold, workers: 40}
    why: Our front line has its upgrade, and their army is not yet grown. This is the minute.
  - when:
      moment: battle_ended
      minute: {above: 4}
      army_supply: {at_least: 18}
      army_ratio: {above: 2}
      bases: {at_least: 2}
    then: {stance: attack, units: front_line}
    why: Their army is broken. Go now, before it is rebuilt.
  - when: {bases: 1, minute: {above: 2.2, below: 6}, army_supply: {below: 8}}
    then: {units: front_line, expand: hold, workers: 22}
    why: We were made to stay on one base, so put all of it into bodies.
  - when: {bases: 1, minute: {above: 2.2, below: 6}}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 22}
    why: One base is enough for a front line and its upgrade.
  - when:
      enemy_race: zerg
      enemy_bases: {below: 3}
      minute: {above: 3, below: 5.5}
      enemy_style: [rush, pressure]
    then: {units: [front_line, anti_armor], expand: hold, workers: 32}
    why: They mean to hit first. Break that attack, and the game is ours.
  - when:
      enemy_race: zerg
      enemy_bases: {below: 3}
      minute: {above: 3, below: 5.5}
      enemy_has: roach
    then: {units: [front_line, anti_armor], expand: hold, workers: 32}
    why: Roaches this early mean an attack. Have the answer waiting.
  - when: {minute: {above: 2.2, below: 6}}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 40}
    why: Two bases of cheap bodies, with their upgrade, come before any third.
  - when:
      enemy_race: terran
      minute: {above: 5, below: 8}
      enemy_bases: {below: 3}
      army_ratio: {below: 1.2}
    then: {units: front_line, upgrade: front_line, expand: hold, workers: 44}
    why: A push is coming. Swamp it as it arrives.
  - when: {minute: {above: 5}, enemy_has: [colossus, robotics_bay, lurker_mp]}
    then: {units: [front_line, splash, anti_armor]}
    why: Their splash would melt a front line alone. Put heavy units behind it.
  - when: {minute: {above: 5}}
    then: {units: [front_line, splash], upgrade: front_line}
    why: Splash damage behind a wall of bodies breaks anything on the ground.
  - when: {moment: opponent_read, enemy_style: rush}
    then: {units: front_line, expand: hold}
    why: They are rushing. Meet them with bodies, and make them pay for it.
  - when: {bases: 1}
    then: {workers: 22}
    why: Fill this base first. The army comes out of it.
  - then: {workers: 40}
    why: Every worker now is a body at the front later.
