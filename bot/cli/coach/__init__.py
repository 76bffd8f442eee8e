"""`warroom coach`: its options, and what it shows."""
