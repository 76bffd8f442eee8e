format: 1
name: strategic-measured
role: strategic
disposition: {risk: measured, rule_following: strict}
persona: >
  Answer what you have seen, and assume the worst about what you have not. Get detection and
  anti-air before they are needed, keep upgrades running, and attack only with a lead that is sure.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: They have the tech for cloak. Detection comes before anything else.
  - when: {moment: opponent_read, enemy_style: rush}
    then: {counter: true}
    why: We have read their build. Play the known answer to it.
  - when: {enemy_air_share: {above: 0.3}}
    then: {units: anti_air}
    why: Much of their army flies, so ours must answer it.
  - when: {enemy_has: [spire, fusion_core, fleet_beacon], anti_air_share: {below: 0.4}}
    then: {units: anti_air}
    why: They have air tech, and too little of our army shoots up.
  - when: {phase: opening, enemy_temper: aggressive, static_defence: {below: 1}}
    then: {build: static_defence, units: front_line}
    why: They are ahead in army this early, so an attack is coming. Be ready for it.
  - when: {minute: {above: 4}, bases: 2, enemy_bases: {below: 3}, army_supply: {below: 36}}
    then: {units: front_line, expand: hold}
    why: They have no third base, so their money is in an army. Ours must be too.
  - when:
      stance: hold
      army_supply: {at_least: 50}
      supply_used: {below: 150}
      army_ratio: {below: 2}
    then: {stance: hold, units: [front_line, splash]}
    why: Our lead is not yet sure. Let them come to us while the army grows.
  - when: {minute: {above: 5}, bases: {at_least: 2}, gas: {above: 150}}
    then: {units: [front_line, splash]}
    why: Against a ground army, keep splash damage behind a front line.
  - when: {minute: {above: 9}}
    then: {units: front_line, upgrade: armor}
    why: No threat needs an answer, so invest in an army that lasts.
  - then: {units: front_line}
    why: Nothing that we have seen calls for more than a solid front line.
