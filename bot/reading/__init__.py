"""Applies the trained models to a replay: the opponent's build, and the chance of winning."""
