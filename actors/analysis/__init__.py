"""Making sense of the game: moments, the arc that they add up to, features and the summary."""
