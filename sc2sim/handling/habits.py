"""The free constants of handling. They are the same for every unit and race."""

from msgspec import Struct

from protocol.copying import shared


@shared
class Habits(Struct, frozen=True, kw_only=True):
    """The defaults are fitted to tournament fights by `scripts/fit_battles.py`."""

    kiting: float = 0.41  # The chance of stepping back from a shorter weapon between two shots.
    focus: float = 0.47  # The chance that a shot goes where it does the most good.
    spreading: float = 0.16  # The room that each unit keeps about it, against splash.
    saving: float = 0.3  # The share of its life at which a dear, quick unit is pulled back.
    nerve: float = 0.41  # The share of its army that it loses to an equal one before it runs.


HABITS = Habits()
