# warroom play --config examples/plugin
format: 1
strategy: patient:Patient
