"""The state of a game, and the rules that move it on. Times are in loops, distances in cells."""
