"""Many seeded games, played in waves, and what they show."""
