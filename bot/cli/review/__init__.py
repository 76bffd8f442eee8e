"""`warroom review`: its options, and what it shows."""
