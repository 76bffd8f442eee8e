name: clock-economic
role: economic
disposition: {risk: bold, rule_following: flexible}
persona: Play by the clock, and look at nothing else.
rules:
  - when: {minute: {above: 4.5, below: 5.2}}
    then: {expand: now}
    why: It is time for another base.
