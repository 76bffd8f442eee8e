"""What `play` shows of a game, from made-up games."""

import re
import shlex

import pytest
from rich.cells import cell_len
from typer.main import get_command

from actors.recording.summary import AdviceRecord, TickTimes
from actors.testing import snapshot, unit, units
from bot.cli.main import app
from bot.cli.play.account import next_steps, outcome, reasons
from bot.cli.play.view import GameView
from bot.game.options import Difficulty, GameKind, Match, OpponentChoice
from bot.game.report import GameReport
from bot.game.story import Story
from protocol.advice import Directive, LeftOut, Role, Stance, Status
from protocol.clock import loops
from protocol.game import Result
from protocol.llm import Usage
from protocol.moments import MomentKind
from protocol.snapshot import Score

BASE = [unit("NEXUS"), unit("PYLON"), *units(12, "PROBE")]


def record(status=Status.APPLIED, reason="", **fields):
    asked = ("strategic-measured", Role.STRATEGIC, "rules", 0, 0, status, reason)
    fields = {"directive": Directive(Stance.ATTACK), "why": "We are ahead."} | fields
    return AdviceRecord(*asked, MomentKind.LULL, "All is quiet.", ("by lot",), **fields)


def report(result, second=600):
    played = {"game": GameKind.SIM, "map": "Sample", "opponent": "", "difficulty": "", "seed": 0}
    timed = {"wall_s": 1, "ticks": 1, "late_ticks": 0, "tick_ms": TickTimes(0, 0, 0)}
    heard = {"advice": [record()], "reads": [], "strategies": [], "llm": Usage(), "notices": []}
    return GameReport(result=result, loops=loops(second), **played, **timed, **heard)


class Game:
    def __init__(self):
        self.story, self.score = Story(), Score()

    def fight(self, second, ours, theirs, *, lost, killed):
        """The first `lost` of ours and the first `killed` of theirs die."""
        self.story.see(snapshot(loops(second), own=BASE + ours, enemy=theirs, score=self.score))
        self.score = Score(
            killed=self.score.killed + sum(each.type.value for each in theirs[:killed]),
            lost=self.score.lost + sum(each.type.value for each in ours[:lost]),
        )
        dead = [each.tag for each in ours[:lost] + theirs[:killed]]
        after = {"own": BASE + ours[lost:], "enemy": theirs[killed:], "dead": dead}
        self.story.see(snapshot(loops(second + 1), score=self.score, **after))
        return self

    def told(self, result):
        return " ".join(reasons(report(result), Match(), self.story))


@pytest.fixture
def seesaw():
    game = Game().fight(120, units(2, "ZEALOT"), units(9, "ROACH"), lost=1, killed=8)
    return game.fight(300, units(4, "STALKER"), units(20, "ROACH"), lost=4, killed=1)


def test_a_defeat_is_put_down_to_its_worst_fight_even_when_the_trades_were_good(seesaw):
    assert seesaw.told(Result.DEFEAT) == (
        "The bot destroyed about 900 and lost about 800 (minerals plus gas). "
        "In its worst fight (5:00) the enemy's army lost a Roach; the bot's lost 4 Stalkers. "
        "It began that fight with 8 supply of army, and met at least 40. "
        "It never had more than 12 workers, 1 base and 8 supply of army. "
        "It took 1 of 1 piece of advice."
    )


def test_a_victory_names_its_best_fight(seesaw):
    assert "best fight (2:00) the enemy's army lost 8 Roaches" in seesaw.told(Result.VICTORY)


@pytest.mark.parametrize("result", Result)
def test_no_fight_is_named_if_none_went_far_the_winners_way(result):
    game = Game().fight(120, units(9, "ZEALOT"), units(9, "ROACH"), lost=5, killed=4)

    assert "fight" not in game.told(result)


def test_templar_that_merge_are_not_lost():
    story, templar = Story(), units(2, "HIGHTEMPLAR")

    story.see(snapshot(0, own=templar))
    story.see(snapshot(11, own=[unit("ARCHON")], dead=[each.tag for each in templar]))

    assert story.fights == []


@pytest.mark.parametrize(("first_cap", "blamed"), [(23, True), (31, False)])
def test_a_supply_block_counts_unless_it_came_of_losing_pylons(first_cap, blamed):
    game = Game()
    for second, cap in ((0, first_cap), (100, 23), (160, 23)):
        game.story.see(snapshot(loops(second), supply_used=23, supply_cap=cap))

    assert ("supply blocked" in game.told(Result.DEFEAT)) is blamed


@pytest.mark.parametrize(
    ("second", "headline", "cause"),
    [(599.6, "Tie at 10:00", "Neither side had won"), (400, "Tie at 6:40", "The game was called")],
)
def test_a_tie_is_put_down_to_the_time_limit_only_if_it_came(second, headline, cause):
    tie, match = report(Result.TIE, second), Match(max_minutes=10)

    assert outcome(tie, match) == headline
    assert next(reasons(tie, match, Story())).startswith(cause)


@pytest.mark.parametrize(
    ("result", "difficulty", "first"),
    [
        (Result.VICTORY, Difficulty.EASY, "play --opponent zerg:rush --difficulty medium"),
        (Result.VICTORY, Difficulty.HARD, "league --difficulty hard --compare none"),
        (Result.DEFEAT, Difficulty.HARD, "play --opponent zerg:rush --difficulty medium"),
        (Result.DEFEAT, Difficulty.EASY, "watch"),
        (Result.TIE, Difficulty.HARD, "play --opponent zerg:rush --difficulty hard"),
        (Result.UNKNOWN, Difficulty.HARD, "watch"),
    ],
)
def test_what_to_try_next_suits_the_result_and_is_a_real_command(result, difficulty, first):
    match = Match(opponent=OpponentChoice("zerg", "rush"), difficulty=difficulty, max_minutes=10)
    given = {"data": r"C:\My Games", "config": "mine", "advisors": None}

    commands = [command for _, command in next_steps(report(result), match, given)]

    assert commands[0].startswith(f"warroom {first}")
    for _, name, *arguments in map(shlex.split, commands):
        parsed = get_command(app).commands[name].make_context(name, arguments).params
        assert name == "league" or str(parsed["data"]) == given["data"]


@pytest.fixture
def shown(monkeypatch, capsys):
    def shown(event, **options):
        monkeypatch.setenv("TTY_COMPATIBLE", "1")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("COLUMNS", "80")
        GameView(Match(), **options).hear(event)
        return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().err).splitlines()[1:]

    return shown


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (record(), "strategic-measured: attack - We are ahead."),
        (record(why="Go on. " * 40), "attack - Go on. Go on."),
        (record(why="進め" * 15), "attack - 進め"),
        (record(directive=Directive(units=("HIGHTEMPLAR",) * 9)), "more High Templar"),
        (record(Status.REJECTED, "there is no army"), "[rejected] attack (there is no army)"),
        (record(left_out=(LeftOut("build", "no"),)), "[in part] attack (left out build: no)"),
    ],
)
def test_a_piece_of_advice_takes_one_line_of_a_terminal(shown, event, words):
    (line,) = shown(event)

    assert words in line
    assert cell_len(line) <= 80


def test_verbose_adds_what_prompted_the_advice_and_why_that_advisor_was_asked(shown):
    _, *details = map(str.strip, shown(record(), verbose=True))

    assert details == ["Asked because: All is quiet.", "Chosen: by lot."]


@pytest.mark.parametrize("verbose", [False, True])
def test_a_role_that_carries_on_says_so_once_unless_verbose(capsys, verbose):
    view = GameView(Match(), verbose=verbose)

    for _ in range(2):
        view.hear(record(directive=Directive()))

    assert capsys.readouterr().err.count("carry on") == 1 + verbose
