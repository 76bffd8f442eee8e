"""`warroom train`: its options, and what it shows."""
