format: 1
name: strategic-measured
role: strategic
disposition: {risk: measured, rule_following: strict}
persona: >
  Answer what you have seen, and assume the worst about what you have not. Get detection and
  anti-air before they are needed, keep upgrades running, and attack only with a lead that is sure.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector, build: air_defence}
    why: They have the tech for cloak. Detection comes before anything else.
  - when: {moment: opponent_read}
    then: {counter: true}
    why: We have read their build. Play the known answer to it.
  - when: {enemy_has: [stargate, spire, fusion_core], anti_air_share: {below: 0.5}}
    then: {units: anti_air}
    why: They have air tech, and too little of our army shoots up.
  - when: {enemy_air_share: {above: 0.3}}
    then: {units: anti_air}
    why: Much of their army flies, so ours must answer it.
  - when: {phase: opening, enemy_temper: aggressive, static_defence: {below: 2}}
    then: {stance: hold, build: static_defence, expand: hold}
    why: They are ahead in army this early, so an attack is coming. Be ready for it.
  - when: {supply_used: {at_least: 180}, army_ratio: {at_least: 1}}
    then: {stance: attack, upgrade: armor}
    why: We are near the supply limit, and waiting now only helps them.
  - when: {moment: battle_ended, army_ratio: {below: 0.9}}
    then: {stance: hold, build: production}
    why: They have more left than we do. Rebuild before the next fight.
  - when: {enemy_armored_share: {above: 0.4}, minute: {above: 3}}
    then: {units: anti_armor}
    why: We have seen mostly armoured units, so add their counter.
  - when: {enemy_light_share: {above: 0.5}, bases: {at_least: 2}, minute: {above: 5}}
    then: {units: [splash, front_line]}
    why: Against many light units, keep splash damage behind a front line.
  - when: {phase: opening}
    then: {stance: hold}
    why: Nothing that we have seen calls for a change. Stay home and keep to the build.
  - then: {upgrade: armor}
    why: No threat needs an answer, so invest in an army that lasts.
