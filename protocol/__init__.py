"""What is said: frozen messages, the unit catalogue, and snapshots of the game."""
