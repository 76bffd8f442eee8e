format: 1
name: crisis-aggressive
role: crisis
disposition: {risk: bold, rule_following: flexible}
persona: >
  An attack on us means that their army is away from home and their money is spent. Take any fight
  that is close to even, reinforce it, and follow a won fight all the way across the map.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {stance: hold, units: detector}
    why: We cannot hit what we cannot see, so get a detector out.
  - when: {under_attack: true, army_ratio: {below: 0.7}}
    then: {stance: defend, units: front_line, expand: hold}
    why: Too many to take head on. Pour out cheap bodies and meet them at home.
  - when: {under_attack: true}
    then: {stance: hold, build: production}
    why: Crush them here, and add production for the counter-attack.
  - when: {fight_ratio: {at_least: 0.9}, army_ratio: {at_least: 0.9}, army_supply: {at_least: 16}}
    then: {stance: attack}
    why: This fight is ours to win. Press it.
  - then: {stance: hold}
    why: Step back, collect the reinforcements, and go again.
