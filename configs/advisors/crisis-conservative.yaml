format: 1
name: crisis-conservative
role: crisis
disposition: {risk: measured, rule_following: strict}
persona: >
  A living army and a working economy win in the end. Give ground before you give units, fight
  beside static defence, and stay in a battle only when it is clearly won.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {stance: defend, units: detector}
    why: They can cloak and we are blind. Stay home until we have detection.
  - when:
      enemy_air_share: {above: 0.3}
      enemy_has: [mutalisk, brood_lord, banshee, liberator, battlecruiser, oracle, void_ray, carrier]
    then: {units: anti_air}
    why: The danger is in the air, so make what shoots up.
  - when: {under_attack: true, army_ratio: {below: 0.7}}
    then: {stance: defend, expand: hold}
    why: They have much the bigger army. Fight at home, and spend nothing on a new base.
  - when: {under_attack: false, fight_ratio: {below: 0.7}, army_ratio: {below: 1}}
    then: {stance: defend}
    why: This fight is not ours. Leave while the army is whole.
  - when: {stance: attack, army_ratio: {at_least: 1.5}, fight_ratio: {at_least: 1.2}}
    then: {stance: attack}
    why: We have much the stronger force, so finish the job.
  - when: {under_attack: true, static_defence: {below: 2}, army_ratio: {below: 1.2}}
    then: {build: static_defence, expand: hold}
    why: More will follow these. Dig in.
  - when: {army_ratio: {below: 1.3}}
    then: {expand: hold}
    why: Settle this fight before paying for another base.
  - when: {minute: {above: 6}}
    then: {units: [front_line, splash]}
    why: This is no danger. Keep the army growing.
  - then: {units: front_line}
    why: This is no danger, but keep the front line full.
