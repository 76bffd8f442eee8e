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
  - when: {stance: attack, army_ratio: {at_least: 1.2}}
    then: {stance: attack}
    why: We are ahead. Keep the attack going.
  - when:
      enemy_air_share: {above: 0.3}
      enemy_has: [mutalisk, brood_lord, banshee, liberator, battlecruiser, oracle, void_ray, carrier]
    then: {units: anti_air}
    why: Shoot them out of the sky.
  - when: {under_attack: true, army_ratio: {below: 1}}
    then: {units: front_line, expand: hold}
    why: Pour out cheap bodies and meet them.
  - when:
      under_attack: false
      fight_ratio: {at_least: 0.9}
      army_ratio: {at_least: 1}
      army_supply: {at_least: 40}
    then: {stance: attack}
    why: This fight is ours to win. Press it.
  - when: {army_ratio: {below: 0.7}, fight_ratio: {below: 0.7}, under_attack: false}
    then: {stance: hold}
    why: Not this fight. Gather, and take the next one.
  - when: {minute: {above: 6}}
    then: {units: [front_line, splash]}
    why: Reinforce the front and what stands behind it, and go again.
  - then: {units: front_line}
    why: Reinforce the front, and go again.
