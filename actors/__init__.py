"""Who says it: the runtime and the actors that run on it."""
