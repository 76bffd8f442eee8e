"""A StarCraft II simulator that speaks the game's API.

The public modules are `testing`, `launch`, `bot_process`, `events`, `report`, `game`, `seat`,
`maps`, `opponents` and `abilities`, and each lists its names in `__all__`. Nothing is imported
here, because pytest loads this package in every run, and the engine is slow to import.
"""
