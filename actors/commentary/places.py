"""Where something happened, in a commentator's words."""

from actors.commentary.cues import Scene
from actors.commentary.records import GROUND_DEFENCE, near, territory
from protocol.facts import Sentence, Side, Trade, say
from protocol.geometry import Point
from protocol.losses import Fight, place_of

DEFENCE_REACH = 12
WORTH_A_MENTION = 200  # Of static defence.


def trade_of(fight: Fight, scene: Scene) -> Trade:
    place = place_at(fight.spot, scene, fight.loop - 1)
    ours, theirs = (each.lost_among(fight.losses) for each in scene.players)
    return Trade(Side.US, fight.loop, fight.end, place, ours, theirs)


def place_at(spot: Point, scene: Scene, loop: int) -> str:
    return place_of(spot, territory(scene.ours, loop), territory(scene.theirs, loop))


def owner_of(place: str) -> Side:
    return Side.US if " your " in place else Side.THEM


def named(place: str, scene: Scene) -> str:
    """With a player's name for the "your" or "their" of a place."""
    preposition, _, rest = place.split(" ", 2)
    return f"{preposition} {scene.name(owner_of(place))}'s {rest}"


def with_defences(place: str, spot: Point, scene: Scene) -> Sentence:
    """As in "at Ada's expansion (guarded by 5 Photon Cannons)"."""
    defences = (
        near(each, GROUND_DEFENCE, scene.loop, spot, DEFENCE_REACH) for each in scene.players
    )
    most, where = max(defences, key=lambda each: each.value), named(place, scene)
    if most.value < WORTH_A_MENTION:
        return say("{where}", where=where)
    if most.side is owner_of(place):
        return say("{where} (guarded by {most.briefly})", where=where, most=most)
    who = scene.name(most.side)
    return say("{where} (where {who} has {most.briefly})", where=where, who=who, most=most)
