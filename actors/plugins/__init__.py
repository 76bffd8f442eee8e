"""The four steps of a tick. Each is replaceable in `plugins.yaml`.

A plugin is a class built from `GameStarted`, with a `play` method that takes a `Turn` and returns
`Intel` (scouting), a `Plan` (strategy) or `Orders` (tactics and economics).
"""
