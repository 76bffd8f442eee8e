"""The opening, as a player would write it down."""

from bot.review.game import ReviewedGame
from bot.review.report import BuildOrderStep
from bot.review.standings import at
from protocol.catalogue import PRODUCTS, UNITS, Category
from protocol.clock import loops

OPENING = loops(6 * 60)
SAME_ROW_WITHIN = loops(10)
FIRST_OF_EACH = 2  # Of army units and supply, only the first few orders mark a build.


def build_order(game: ReviewedGame) -> tuple[BuildOrderStep, ...]:
    orders: dict[str, list[list[int]]] = {}
    estimated = set()
    for start in game.starts:
        if start.loop <= OPENING and not _is_routine(start.kind):
            groups = orders.setdefault(start.kind, [])
            if not groups or start.loop - groups[-1][0] > SAME_ROW_WITHIN:
                groups.append([])
            groups[-1].append(start.loop)
            if start.estimated:
                estimated.add((start.kind, start.loop))
    steps = [
        BuildOrderStep(
            loop=group[0],
            supply=int(at(game.ours, group[0]).supply),
            name=PRODUCTS[kind].title,
            count=len(group),
            estimated=(kind, group[0]) in estimated,
        )
        for kind, groups in orders.items()
        for group in (groups[:FIRST_OF_EACH] if _is_repeated(kind) else groups)
    ]
    return tuple(sorted(steps, key=lambda step: step.loop))


def _is_routine(kind: str) -> bool:
    return kind == "WARPGATE" or (kind in UNITS and UNITS[kind].category is Category.WORKER)


def _is_repeated(kind: str) -> bool:
    return kind in UNITS and (
        UNITS[kind].category is Category.SUPPLY or not UNITS[kind].is_structure
    )
