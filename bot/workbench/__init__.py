"""Anyone's bot on the simulator: played, logged and reported on."""
