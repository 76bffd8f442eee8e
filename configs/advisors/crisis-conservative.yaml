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
  - when: {under_attack: true, enemy_air_share: {above: 0.4}, anti_air_share: {below: 0.5}}
    then: {units: anti_air, expand: hold}
    why: The attack is in the air, and half of our army cannot shoot up.
  - when: {under_attack: true, army_ratio: {below: 0.7}}
    then: {stance: defend, expand: hold}
    why: They have much the bigger army. Fight at home, and spend nothing on a new base.
  - when: {under_attack: false, fight_ratio: {below: 1.0}}
    then: {stance: defend}
    why: This fight is not clearly ours. Leave while the army is whole.
  - when: {stance: attack, army_ratio: {at_least: 1.5}, fight_ratio: {at_least: 1.2}}
    then: {stance: attack}
    why: We have much the stronger force, so finish the job.
  - when: {under_attack: true, static_defence: {below: 2}, army_supply: {at_least: 12}}
    then: {build: static_defence, expand: hold}
    why: More will follow these. Dig in.
  - then: {expand: hold}
    why: Settle this fight before paying for another base.
