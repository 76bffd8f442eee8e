"""Drills: every advisor answers the same positions, and each answer is played out."""
