import os
import shutil
from datetime import timedelta

from msgspec.structs import replace

from protocol.game import Result
from tests.bot.replay.forge import archive_of, save
from tests.bot.replay.games import MadeUp, at, blocked


def write(path, replay, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(archive_of(replay, **options))
    return path


def as_the_winner_saved_it(made_up):
    """Later, longer, and in another language."""
    replay = made_up.replay()
    later = replay.played + timedelta(seconds=40)
    return replace(replay, played=later, loops=replay.loops + at(0, 40), map="Äcker")


def test_copies_and_instant_leaves_are_accounted_for_but_not_counted(run, lines, tmp_path):
    game, folder = blocked(20, minutes=4), tmp_path / "games"
    first = save(game, folder / "a.SC2Replay")
    shutil.copy(first, folder / "b.SC2Replay")
    write(folder / "c.SC2Replay", as_the_winner_saved_it(game))
    rematch = blocked(40, minutes=4)
    rematch.played += timedelta(minutes=5)
    save(rematch, folder / "d.SC2Replay")
    leave = MadeUp(minutes=1, day=2, names=("Ada", "Cy")).replay().until(at(0, 10))
    write(folder / "e.SC2Replay", leave)

    result = run(folder)
    assert result.stdout.startswith("2 games\nAda won 0 and lost 2,")
    assert "2 replays of a game that another file holds and one replay of under a" in result.stderr
    same_as = {line["file"][-11]: line.get("same_as") for line in lines(folder)}
    assert same_as == {"a": None, "b": str(first), "c": str(first), "d": None, "e": None}


def test_of_a_games_replays_mine_is_reviewed_and_one_with_a_result(lines, tmp_path):
    game = blocked(20, minutes=4)
    watched = game.replay().until(at(2))
    assert watched.player(1).result is Result.UNKNOWN
    write(tmp_path / "games/0.SC2Replay", watched)
    write(tmp_path / "games" / game.them.account / "1.SC2Replay", as_the_winner_saved_it(game))
    mine = save(game, tmp_path / "games/z.SC2Replay")
    save(MadeUp(minutes=1, day=2, names=("Ada", "Cy")), tmp_path / "games/next.SC2Replay")

    same_as = [line["same_as"] for line in lines(tmp_path / "games") if "error" in line]

    assert same_as == [str(mine)] * 2


def test_a_game_is_scored_only_against_the_goal_of_an_earlier_one(lines, tmp_path):
    def goal_before(replay):
        [review] = lines(write(tmp_path / "a.SC2Replay", replay), "--player", 1)
        return review["previous_goal"] and review["previous_goal"]["goal"], review["goal"]

    goal_before(blocked(60, minutes=5, day=9).replay())
    before_oldest, oldest = goal_before(blocked(30, minutes=4, day=1).replay())

    assert before_oldest is None
    assert goal_before(as_the_winner_saved_it(blocked(30, minutes=4, day=1)))[0] is None
    assert goal_before(MadeUp(minutes=1, day=5).replay())[0] == oldest


def test_with_no_path_it_passes_over_team_games_and_instant_leaves(run, home):
    replay = MadeUp(minutes=1).replay()
    files = (
        write(home / "a.SC2Replay", replay),
        write(home / "b.SC2Replay", replay.until(at(0, 5))),
        write(home / "c.SC2Replay", replay, players=replay.players * 2),
    )
    for age, path in enumerate(files):
        os.utime(path, (age, age))

    result = run("--json")

    assert '"loops":1344' in result.stdout
    assert f"The newest 1v1 of a minute or more is {files[0]}." in result.stderr
