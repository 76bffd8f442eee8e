"""Coaching a live game: a person at the keyboard, or the simulated student."""
