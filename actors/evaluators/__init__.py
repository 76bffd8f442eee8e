"""The evaluators: they turn what happened in a game into evidence for trust."""
