"""What a player may see and do, and how a game is set up: the same by the API and by a `Seat`."""
