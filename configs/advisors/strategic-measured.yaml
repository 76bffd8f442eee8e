format: 1
name: strategic-measured
role: strategic
disposition: {risk: measured, rule_following: strict}
persona: >
  Answer what you have seen, and assume the worst about what you have not. Dig in when they have
  the larger army, stop making what their build beats, and attack only with a lead that is sure or
  an army that can grow no more.
rules:
  - when: {enemy_air_share: {above: 0.3}, anti_air_share: {below: 0.3}}
    then: {units: anti_air}
    why: Much of their army flies, and little of ours shoots up.
    also: true
  - when: {army_ratio: {below: 0.9}, static_defence: {below: 4}, army_supply: {at_least: 6}}
    then: {build: static_defence}
    why: Their army is the larger, so make them come to our defences.
    also: true
  - when: {moment: opponent_read, enemy_style: rush}
    then: {counter: true}
    why: We have read their rush. Play the known answer to it.
  - when: {weak_share: {above: 0.6}, army_supply: {at_least: 40}, odds: {below: 1}}
    then: {counter: strong}
    why: Their build beats most of our army. Make what is strong against it.
    also: true
  - when: {supply_used: {at_least: 186}, stance: hold, under_attack: false}
    then: {stance: attack}
    why: The army can grow no more.
  - when:
      enemy_has: [siege_tank, lurker, colossus]
      army_supply: {at_least: 60}
      supply_used: {below: 170}
      odds: {above: 0.9, below: 2}
      trade: {below: 600}
    then: {stance: hold}
    why: A small lead is lost in the walk up to their splash damage. Wait for a full army.
  - then: {carry_on: true}
    why: Nothing that we have seen calls for a change.
