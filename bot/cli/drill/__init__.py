"""`warroom drill`: its options, its work and its view."""
