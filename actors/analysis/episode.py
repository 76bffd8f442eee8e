"""Debouncing: a condition that flickers is announced once."""


class Episode:
    """Begins once a condition has held for `onset` loops, and ends once it has not for `lull`."""

    def __init__(self, *, onset: int = 0, lull: int = 0) -> None:
        self.active = False
        self._onset = onset
        self._lull = lull
        self._differs_since: int | None = None

    def begins(self, holds: bool, loop: int) -> bool:
        if holds == self.active:
            self._differs_since = None
            return False
        if self._differs_since is None:
            self._differs_since = loop
        if loop - self._differs_since < (self._onset if holds else self._lull):
            return False
        self.active, self._differs_since = holds, None
        return holds
