"""Commentary on replays."""
