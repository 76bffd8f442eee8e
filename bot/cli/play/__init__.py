"""`warroom play`: its options, and what it shows."""
