"""`warroom sim`: the simulator on its own."""
