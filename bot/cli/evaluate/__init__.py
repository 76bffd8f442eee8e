"""`warroom evaluate`: its options, and what it shows."""
