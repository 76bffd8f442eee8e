name: one-base
role: economic
disposition: {risk: measured, rule_following: flexible}
persona: A second base is only a second target.
rules:
  - then: {expand: hold, build: static_defence}
    why: Stay on what we have, and wall it in.
