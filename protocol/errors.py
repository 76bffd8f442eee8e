"""The base of all errors whose message is shown to users without a traceback."""


class WarroomError(Exception):
    """A mistake in the user's input or surroundings. The message is all that they need."""
