"""Builds to copy: read from text or from a replay, and compared with a game."""
