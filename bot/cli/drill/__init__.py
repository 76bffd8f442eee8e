"""`warroom drill`: its options, and what it shows."""
