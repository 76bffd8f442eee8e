"""From a replay to its review."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from actors.llm.meter import Meter
from actors.opponent.classifier_models import ClassifierModels, load_classifiers
from actors.wiring import RoomConfig
from bot.reading.opponent import PlayedBuilds
from bot.reading.winning import decided_at, turning_points, win_curve
from bot.replay import PlayerFacts, Replay, load
from bot.review.advice import advice_of, coach_room_config, coached
from bot.review.battles import battles, fights
from bot.review.build_order import build_order
from bot.review.defeats import lost_fights, lost_workers
from bot.review.economy import late_bases, missed_mules, mule_share, stopped_workers
from bot.review.game import ReviewedGame
from bot.review.goals import goal_for
from bot.review.identity import Identity
from bot.review.named_builds import named_builds, opening_in
from bot.review.report import Mistake, Reading, Review
from bot.review.spending import blocked_supply, floating_bank
from bot.review.standings import blocked_seconds, supply_blocks
from protocol.errors import WarroomError
from protocol.facts import Side
from protocol.game import Result

LEADING = 3
WORTH_SAYING = 250


@cache
def prepared(config: Path | None = None) -> tuple[RoomConfig, ClassifierModels]:
    """All that reviews need from disk, read once in each process."""
    return coach_room_config(config), load_classifiers(config)


def review_file(
    path: Path, *, identity: Identity, config: Path | None = None, meter: Meter | None = None
) -> Review:
    """With a `meter`, its model words the coach's advice."""
    replay = load(path)
    player, (room_config, classifiers) = identity.among(replay, path), prepared(config)
    try:
        return review(replay, player.id, room_config.asking(meter), classifiers)
    except Exception as error:  # Damage can decode into a game that no rule allows for.
        raise WarroomError(f"It decodes, but cannot be reviewed: {error!r}.") from error


def review(
    replay: Replay, player: int, room_config: RoomConfig, classifiers: ClassifierModels
) -> Review:
    curve = win_curve(replay, player, classifiers)
    decided = decided_at(curve, replay.player(player).result)
    game = ReviewedGame(replay, player, decided)
    ours, theirs = (PlayedBuilds(replay, p, classifiers.playbook) for p in (game.me, game.them))
    builds = named_builds(ours, PlayerFacts(game.me, Side.US))
    their_builds, reads = named_builds(theirs, PlayerFacts(game.them, Side.THEM)), theirs.reads()
    fought, blocks = fights(game), supply_blocks(game.ours)
    last_word = game.cutoff if game.me.result is Result.DEFEAT else replay.loops
    resolutions, notices = coached(replay, player, room_config, reads, until=last_word)
    mistakes = (
        *blocked_supply(game),
        *floating_bank(game),
        *stopped_workers(game),
        *late_bases(game),
        *missed_mules(game),
        *lost_fights(game, fought),
        *lost_workers(game, fought),
    )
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
        decided_loop=decided,
        mistakes=dearest(mistakes),
        supply_blocked_s=round(blocked_seconds(blocks), 1),
        supply_blocks=blocks,
        mule_share=mule_share(game),
        economy=game.ours,
        opponent_economy=game.theirs,
        build_order=build_order(game),
        battles=battles(game, fought),
        win_probability=tuple(curve),
        turning_points=tuple(turning_points(replay, player, curve)),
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
    return replace(report, goal=goal_for(report))


def dearest(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """Of two that teach the same lesson, only the dearer."""
    lessons: dict[str, Mistake] = {}
    for mistake in sorted(mistakes, key=lambda each: -each.cost):
        if mistake.cost >= WORTH_SAYING:
            lessons.setdefault(mistake.instead.partition(".")[0], mistake)
    return tuple(lessons.values())[:LEADING]
