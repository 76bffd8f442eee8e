"""What the packages share: frozen messages, the unit catalogue, and snapshots of the game."""
