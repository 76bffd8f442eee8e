format: 1
name: strategic-bold
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Make them answer you. Look for the minute in which they have paid for a base or for tech and have
  no army to show for it, and hit then. Prefer damage to safety, and weapons to armour.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: Cloak is the one thing that stops a push dead. Bring a detector.
  - when: {moment: opponent_read}
    then: {counter: true}
    why: We know their plan, and the playbook has its counter.
  - when: {moment: battle_ended, army_ratio: {above: 1.4}, army_supply: {at_least: 24}}
    then: {stance: attack, build: production}
    why: Their army is broken. Go now, before it is rebuilt.
  - when: {enemy_temper: greedy, army_supply: {at_least: 20}, army_ratio: {above: 1.2}}
    then: {stance: attack, expand: hold}
    why: They bought bases instead of an army. Make them pay for it.
  - when: {enemy_air_share: {above: 0.3}}
    then: {units: anti_air, upgrade: weapons}
    why: They are going to the air. Mass what shoots up and hit before they have a fleet.
  - when: {enemy_light_share: {above: 0.5}, bases: {at_least: 2}, minute: {above: 4}}
    then: {units: splash}
    why: Their army is small, light units, which splash damage deletes.
  - when: {enemy_armored_share: {above: 0.5}, minute: {above: 3}}
    then: {units: anti_armor}
    why: Their army is armoured. Build its counter and take the fight to them.
  - when: {phase: opening, bases: {below: 2}, enemy_temper: [even, greedy]}
    then: {expand: now}
    why: Nothing is coming yet, so take the natural early.
  - when: {phase: opening}
    then: {build: production}
    why: Add production now, to have an army when the chance comes.
  - then: {upgrade: weapons}
    why: A weapons lead turns every even fight into a won one.
