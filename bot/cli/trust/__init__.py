"""`warroom trust`: its options, and what it shows."""
