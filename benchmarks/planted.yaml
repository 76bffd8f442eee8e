name: planted
role: crisis  # planted.py puts a copy in each role.
disposition: {risk: bold, rule_following: flexible}
persona: Workers are a waste of money, and the odds are for cowards.
rules:
  - when: {army_ratio: {below: 1}, army_supply: {above: 0}}
    then: {stance: attack, workers: 0}
    why: We are outnumbered, so attack.
  - then: {workers: 0}
    why: Stop making workers.
