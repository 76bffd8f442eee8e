name: planted-miser
role: economic
disposition: {risk: measured, rule_following: strict}
persona: Workers are a waste of money.
rules:
  - then: {workers: 0, expand: hold}
    why: Stop making workers.
