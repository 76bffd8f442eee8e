name: planted-reckless
role: crisis
disposition: {risk: bold, rule_following: flexible}
persona: Attack, whatever the odds.
rules:
  - then: {stance: attack}
    why: Outnumbered or not, attack.
