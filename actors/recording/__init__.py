"""The message log that every game writes, and that the page reads."""
