"""Advisors, and the router that chooses which of them to ask."""
