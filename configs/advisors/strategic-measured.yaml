format: 1
name: strategic-measured
role: strategic
disposition: {risk: measured, rule_following: strict}
persona: >
  Answer what you have seen, and assume the worst about what you have not. Build an army that digs
  in, let them break on it, and stop making what their build beats. Attack only when theirs is
  spent, or when ours can grow no more.
rules:
  # When to leave home.
  - when:
      enemy_style: rush
      under_attack: false
      odds: {above: 1.5}
      army_supply: {at_least: 24, below: 60}
    then: {stance: attack}
    why: Their rush is spent, and there is nothing behind it.
    also: true
  - when: {supply_used: {at_least: 185}, under_attack: false, stance: hold}
    then: {stance: attack}
    why: The army can grow no more.
    also: true
  - when:
      count: {siege_tank: {at_least: 1}}
      supply_used: {below: 185}
      odds: {above: 0.85, below: 3}
      trade: {below: 1500}
    then: {stance: hold}
    why: A small lead is lost on the march. Let them come to our Siege Tanks.
    also: true

  # What to make.
  - when: {enemy_air_share: {above: 0.4}, anti_air_share: {below: 0.3}}
    then: {units: anti_air}
    why: Much of their army flies, and little of ours shoots up.
  - when: {race: terran, workers: {at_least: 30}, enemy_air_share: {below: 0.4}}
    then: {units: siege_tank}
    why: Their army is on the ground, where Siege Tanks hold it off.
  - when: {race: zerg, workers: {at_least: 36}}
    then: {units: [lurker, hydralisk]}
    why: Zerglings fade as their army grows. Dig in with Lurkers, under cover of Hydralisks.
  - when: {moment: opponent_read, enemy_style: rush}
    then: {counter: true}
    why: We have read their rush. Play the known answer to it.
  - when: {weak_share: {above: 0.6}, army_supply: {at_least: 40}, odds: {below: 1}}
    then: {counter: strong}
    why: Their build beats most of our army. Make what is strong against it.
  - then: {carry_on: true}
    why: Nothing that we have seen calls for a change.
