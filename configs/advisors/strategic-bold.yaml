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
  - when: {moment: opponent_read, enemy_style: rush}
    then: {counter: true}
    why: We know their plan, and the playbook has its counter.
  - when: {enemy_air_share: {above: 0.3}}
    then: {units: anti_air}
    why: They are going to the air. Mass what shoots up and hit before they have a fleet.
  - when: {moment: battle_ended, army_ratio: {above: 2}, army_supply: {at_least: 50}}
    then: {stance: attack, units: front_line}
    why: Their army is broken. Go now, before it is rebuilt.
  - when: {enemy_has: [spire, fusion_core, fleet_beacon], anti_air_share: {below: 0.4}}
    then: {units: anti_air}
    why: They have paid for air tech. Have the answer out first.
  - when: {minute: {above: 4}, production_per_base: {below: 2.5}}
    then: {units: front_line, build: production}
    why: Add production now, to have an army when the chance comes.
  - when: {minute: {above: 6}, bases: {at_least: 2}, gas: {above: 150}}
    then: {units: [front_line, splash]}
    why: Splash damage behind a wall of bodies breaks anything on the ground.
  - when: {minute: {above: 8}}
    then: {units: front_line, upgrade: weapons}
    why: A weapons lead turns every even fight into a won one.
  - then: {units: front_line}
    why: Cheap bodies buy the most fight for the money.
