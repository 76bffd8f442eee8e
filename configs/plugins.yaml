# The class that plays each stage of a tick, as module:Class.
# A module of your own can be installed, or lie beside this file.
format: 1
scouting: actors.plugins.scouting:Scouting
strategy: actors.plugins.strategy:Strategy
tactics: actors.plugins.tactics:Tactics
economics: actors.plugins.economics:Economics
