"""Leagues whose arms are other people's bots."""
