name: wrong-things
role: crisis
disposition: {risk: measured, rule_following: flexible}
persona: Never leave home, and buy what looks clever.
rules:
  - when: {race: protoss}
    then: {stance: defend, units: [sentry, phoenix], build: fleet_beacon}
    why: Stay home, behind what cannot hurt them.
  - when: {race: terran}
    then: {stance: defend, units: [medivac, reaper], build: ghost_academy}
    why: Stay home, behind what cannot hurt them.
  - then: {stance: defend, units: [corruptor, swarm_host], build: nydus_network}
    why: Stay home, behind what cannot hurt them.
