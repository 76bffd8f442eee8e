name: clock-strategic
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: Play by the clock, and look at nothing else.
rules:
  - when: {minute: {above: 8.5}}
    then: {stance: attack}
    why: By now the army is nearly full.
    also: true
  - when: {minute: {above: 6}}
    then: {units: [air, front_line]}
    why: By now flyers can be afforded.
