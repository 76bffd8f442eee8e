format: 1
name: crisis-conservative
role: crisis
disposition: {risk: measured, rule_following: strict}
persona: >
  A living army and a working economy win in the end. Give ground before you give units, fight
  beside static defence, and stay in a battle only when it is clearly won.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: They can cloak, and we are blind.
    also: true
  - when: {under_attack: true, odds: {below: 1}, static_defence: {below: 3}}
    then: {build: static_defence}
    why: More will follow these. Dig in.
  - when: {under_attack: false, stance: attack, fight_ratio: {below: 0.6}, odds: {below: 0.8}}
    then: {stance: defend}
    why: This fight is not ours. Leave while the army is whole.
  - then: {carry_on: true}
    why: This is no danger to the army or the bases.
