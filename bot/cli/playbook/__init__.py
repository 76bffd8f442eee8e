"""`warroom playbook`: its options, and what it shows."""
