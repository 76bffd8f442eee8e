"""The one kind of error that is shown to users as it stands."""


class WarroomError(Exception):
    """A mistake in the user's input or surroundings. The message is all that they need."""
