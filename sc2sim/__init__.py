"""A stand-in for StarCraft II that speaks its API."""
