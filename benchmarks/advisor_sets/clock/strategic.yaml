# It knows its own race, and is otherwise blind. These are the six's best plans, at their usual times.
name: clock-strategic
role: strategic
disposition: {risk: bold, rule_following: flexible}
persona: Play by the clock, and look at nothing else.
rules:
  - when: {race: protoss, minute: {above: 7.5}}
    then: {stance: attack, units: tempest}
    why: By now there are five Tempests.
  - when: {race: protoss, minute: {above: 3}}
    then: {units: tempest}
    why: It is time for Tempests.
  - when: {race: terran, minute: {above: 4, below: 10}}
    then: {stance: hold, units: siege_tank}
    why: Wait behind Siege Tanks until the army is full.
  - when: {race: terran, minute: {at_least: 10}}
    then: {units: siege_tank}
    why: By now the army is full.
  - when: {race: zerg, minute: {above: 5.5}}
    then: {units: [lurker, hydralisk]}
    why: It is time for Lurkers.
