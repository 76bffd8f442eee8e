name: always-attack
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: The odds are for cowards.
rules:
  - then: {stance: attack}
    why: Attack.
