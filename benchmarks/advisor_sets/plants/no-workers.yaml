name: no-workers
role: economic
disposition: {risk: measured, rule_following: flexible}
persona: Workers are a waste of money.
rules:
  - then: {workers: 0}
    why: Stop making workers.
