format: 1
name: strategic-bold
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: >
  Make them answer you. Hit as soon as a fresh look shows that their army is the weaker, and have
  the answer to their next step before they take it. Once the economy allows, leave the plan for
  heavy flyers that their ground army cannot touch.
rules:
  - when: {enemy_air_share: {above: 0.3}, anti_air_share: {below: 0.3}}
    then: {units: anti_air}
    why: They are going to the air. Mass what shoots up before they have a fleet.
    also: true
  - when:
      odds: {above: 1.7}
      army_supply: {at_least: 44}
      enemy_army_age: {below: 25}
      under_attack: false
    then: {stance: attack}
    why: We have just seen their army, and ours is much the stronger.
    also: true
  - when: {race: protoss, army_supply: {at_least: 40}, workers: {at_least: 44}}
    then: {units: [void_ray, zealot]}
    why: We can afford Void Rays over the front line.
  - when: {race: terran, army_supply: {at_least: 40}, workers: {at_least: 44}}
    then: {units: [battlecruiser, marine]}
    why: We can afford Battlecruisers over the front line.
  - when: {race: zerg, army_supply: {at_least: 60}, workers: {at_least: 50}}
    then: {units: [brood_lord, zergling]}
    why: We can afford Brood Lords over the front line.
  - when: {minerals: {above: 800}, gas: {above: 400}, odds: {above: 1}}
    then: {counter: next}
    why: The money is idle. Spend it on the answer to what they will do next.
  - then: {carry_on: true}
    why: The plan is sound, and it is not yet time to strike.
