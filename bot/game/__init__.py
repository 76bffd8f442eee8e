"""Playing a game through burnysc2."""
