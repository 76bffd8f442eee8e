"""What the trained models make of a replay."""
