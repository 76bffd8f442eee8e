"""The coach: what to tell a player, in which voice, and whether they did it."""
