"""`warroom league`: its options, and what it shows."""
