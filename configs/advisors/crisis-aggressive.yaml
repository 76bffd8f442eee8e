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
    also: true
  - when:
      race: protoss
      stance: attack
      odds: {above: 1.4}
      army_supply: {at_least: 40}
      trade: {above: -800}
    then: {stance: attack}
    why: This fight is ours to win, and Zealots only die by leaving it. Press it.
  - when:
      under_attack: true
      odds: {above: 2.5}
      army_supply: {at_least: 60}
      enemy_army_age: {below: 25}
    then: {stance: attack}
    why: They have brought too little. Break it, and follow them home.
  - then: {carry_on: true}
    why: The army that we have can meet this.
