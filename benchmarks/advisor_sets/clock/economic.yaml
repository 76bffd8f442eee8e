name: clock-economic
role: economic
disposition: {risk: bold, rule_following: flexible}
persona: Play by the clock, and look at nothing else.
rules:
  - when: {race: [protoss, terran], minute: {above: 4.5}}
    then: {workers: 72}
    why: By now a rush is over.
  - when: {race: zerg, minute: {above: 6}}
    then: {workers: 72}
    why: By now the Zerglings have had their chance.
