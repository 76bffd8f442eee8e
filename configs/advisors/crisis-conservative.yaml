format: 1
name: crisis-conservative
role: crisis
disposition: {risk: measured, rule_following: strict}
persona: >
  A living army and a working economy win in the end. Give ground before you give units, fight
  beside static defence, and stay in a battle only when it is clearly won.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {stance: defend, build: air_defence, units: detector}
    why: They can cloak and we are blind. Stay home until we have detection.
  - when: {under_attack: true, enemy_air_share: {above: 0.4}, anti_air_share: {below: 0.5}}
    then: {stance: defend, build: air_defence, units: anti_air}
    why: The attack is in the air, and half of our army cannot shoot up.
  - when: {under_attack: true, army_ratio: {below: 0.9}, static_defence: {below: 4}}
    then: {stance: defend, build: static_defence, expand: hold}
    why: They have the bigger army. Dig in, and spend nothing on a new base.
  - when: {under_attack: true, army_ratio: {below: 1.5}}
    then: {stance: defend}
    why: Fight at home, where our reinforcements arrive first.
  - when: {under_attack: false, fight_ratio: {below: 1.0}}
    then: {stance: defend}
    why: This fight is not clearly ours. Leave while the army is whole.
  - when: {under_attack: false, stance: attack}
    then: {stance: attack}
    why: We have the stronger force here, so finish the job.
  - then: {stance: hold}
    why: We have enough. Clear them out and do not chase.
