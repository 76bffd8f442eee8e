format: 1
name: crisis-aggressive
role: crisis
disposition: {risk: bold, rule_following: flexible}
persona: >
  An attack on us means that their army is away from home and their money is spent. Take any fight
  that is close to even, reinforce it, and follow a won fight all the way across the map.
rules:
  - when: {enemy_cloak: true, detection: false}
    then: {units: detector}
    why: We cannot hit what we cannot see, so get a detector out.
  - when: {stance: attack, army_ratio: {at_least: 1.5}, fight_ratio: {at_least: 1.2}}
    then: {stance: attack}
    why: We are far ahead. Nothing that they do turns us back.
  - when: {under_attack: true, enemy_air_share: {above: 0.3}}
    then: {units: anti_air, expand: hold}
    why: Shoot them out of the sky, and spend on nothing else.
  - when: {under_attack: true, army_ratio: {below: 1.3}}
    then: {units: front_line, expand: hold}
    why: Pour out cheap bodies and meet them.
  - when:
      under_attack: false
      fight_ratio: {at_least: 0.9}
      army_ratio: {at_least: 1}
      army_supply: {at_least: 40}
    then: {stance: attack}
    why: This fight is ours to win. Press it.
  - when: {enemy_air_share: {above: 0.3}}
    then: {units: anti_air}
    why: Reinforce with what shoots up, and go again.
  - then: {units: front_line}
    why: Reinforce the front, and go again.
