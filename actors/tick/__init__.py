"""The tick: it chains the four plugins within its budget, and only then tells everyone else."""
