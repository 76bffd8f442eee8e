from protocol.advice import Directive, Expansion, Stance
from protocol.catalogue import UNITS
from protocol.clock import loops, timestamp
from protocol.wording import count_of, describe


def test_units_are_counted_as_a_player_would_say_it():
    names = ["ROACH"] * 2 + ["COLOSSUS"] * 3 + ["SCV", "SENTRY"]

    assert count_of(UNITS[name] for name in names) == "3 Colossi, 2 Roaches, an SCV and 1 more"
    assert count_of([]) == "nothing"


def test_a_directive_reads_as_a_list_of_orders():
    directive = Directive(Stance.DEFEND, ("SENTRY",), "FORGE", expand=Expansion.HOLD, workers=0)

    assert describe(directive) == "defend, favour Sentries, build Forge, do not expand, 0 workers"
    assert describe(Directive()) == "carry on"


def test_loops_are_shown_as_the_games_clock_shows_them():
    assert timestamp(loops(247.5)) == "4:07"
