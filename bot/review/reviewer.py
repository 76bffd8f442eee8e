"""From a replay to its review."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from actors.llm.meter import Meter
from actors.opponent.classifier_models import ClassifierModels, load_classifiers
from actors.wiring import RoomConfig
from bot.builds.played import build_order, orders_of
from bot.reading.opponent import PlayedBuilds
from bot.reading.winning import turning_points, win_curve
from bot.replay import Replay, load
from bot.review.advice import advice_of, coach_room_config, coached
from bot.review.battles import battles
from bot.review.episodes import episodes
from bot.review.game import ReviewedGame
from bot.review.goal_metrics import made_by
from bot.review.goals import goal_for
from bot.review.identity import Identity
from bot.review.mistakes import findings
from bot.review.mistakes.mules import mule_share
from bot.review.named_builds import named_builds, opening_in
from bot.review.report import Reading, Review
from bot.review.standings import blocked_seconds
from protocol.errors import WarroomError
from protocol.facts import ARMY, Side
from protocol.game import Result


@cache
def prepared(config: Path | None = None) -> tuple[RoomConfig, ClassifierModels]:
    """All that reviews need from disk, read once in each process."""
    return coach_room_config(config), load_classifiers(config)


def review_file(
    path: Path,
    *,
    identity: Identity,
    config: Path | None = None,
    meter: Meter | None = None,
    advice: bool = True,
) -> Review:
    """With a `meter`, its model words the coach's advice, which is half the cost of a review."""
    replay = load(path)
    player, (room_config, classifiers) = identity.among(replay, path), prepared(config)
    try:
        return review(replay, player.id, room_config.asking(meter) if advice else None, classifiers)
    except Exception as error:  # Damage can decode into a game that no rule allows for.
        raise WarroomError(f"It decodes, but cannot be reviewed: {error!r}.") from error


def review(
    replay: Replay, player: int, room_config: RoomConfig | None, classifiers: ClassifierModels
) -> Review:
    """With no `room_config`, there is no coach, and so no advice."""
    curve = win_curve(replay, player, classifiers)
    game = ReviewedGame(replay, player, curve)
    ours, theirs = (PlayedBuilds(replay, p, classifiers.playbook) for p in (game.me, game.them))
    builds = named_builds(ours, game.us)
    their_builds, reads = named_builds(theirs, game.they), theirs.reads()
    last_word = (game.decided or game.end) if game.me.result is Result.DEFEAT else replay.loops
    resolutions, notices = (
        coached(replay, player, room_config, reads, until=last_word) if room_config else ([], [])
    )
    found, orders = findings(game), orders_of(game.me)
    report = Review(
        loops=replay.loops,
        player=player,
        name=game.me.name,
        account=game.me.account,
        race=game.me.race,
        result=game.me.result,
        opponent_name=game.them.name,
        opponent_race=game.them.race,
        map=replay.map,
        version=replay.version,
        played=replay.played,
        starting_workers=game.me.starting_workers,
        decided_loop=game.decided,
        slipped_loop=game.slipped and min([game.slipped, *(cause.end for cause in found[:1])]),
        apm=game.me.apm,
        mmr=game.me.mmr,
        opponent_apm=game.them.apm,
        opponent_mmr=game.them.mmr,
        mistakes=tuple(each.mistake() for each in found),
        episodes=episodes(game),
        supply_blocked_s=round(blocked_seconds(game.supply_blocks), 1),
        supply_blocks=game.supply_blocks,
        mule_share=mule_share(game),
        made=made_by(game),
        opponent_kinds=sorted(game.they.made(ARMY, 0, game.end).units),
        economy=game.ours,
        opponent_economy=game.theirs,
        build_order=build_order(orders, Side.US),
        opponent_build_order=build_order(orders_of(game.them), Side.THEM),
        orders=orders,
        battles=battles(game.fights),
        win_probability=tuple(curve),
        turning_points=tuple(turning_points(replay, player, curve, classifiers)),
        opening=opening_in(builds),
        opponent_opening=opening_in(their_builds),
        builds=builds,
        opponent_builds=their_builds,
        opponent=tuple(
            Reading(loop, read.archetype, round(read.confidence, 3), read.tier, str(read))
            for loop, read in reads
        ),
        advice=tuple(advice_of(game, each) for each in resolutions),
        notices=tuple(notices),
    )
    aims = [(each.habit, each.aim) for each in found if each.aim]
    return replace(report, goal=goal_for(report, aims))
