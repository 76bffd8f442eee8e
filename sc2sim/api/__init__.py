"""The StarCraft II API, served over a WebSocket."""
