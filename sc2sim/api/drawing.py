"""A bot's debug drawing, flattened onto the map."""

from collections.abc import Sequence
from math import isfinite
from typing import TypeAlias

from s2clientprotocol import debug_pb2

from sc2sim.events import Drawing, Label

Shape: TypeAlias = (
    debug_pb2.DebugText | debug_pb2.DebugLine | debug_pb2.DebugBox | debug_pb2.DebugSphere
)

MOST_OF_A_KIND = 2000
LONGEST_TEXT = 1000
WHITE = "#ffffff"


def drawing_of(draws: Sequence[debug_pb2.DebugDraw]) -> Drawing:
    whole = debug_pb2.DebugDraw()
    for draw in draws:
        whole.MergeFrom(draw)
    labels, screen = list[Label](), list[Label]()
    for each in whole.text[:MOST_OF_A_KIND]:
        in_world = each.HasField("world_pos")
        place = each.world_pos if in_world else each.virtual_pos
        label = Label(each.text[:LONGEST_TEXT], _colour(each), _cut(place.x), _cut(place.y))
        (labels if in_world else screen).append(label)
    kinds = (whole.text, whole.lines, whole.boxes, whole.spheres)
    return Drawing(
        labels,
        screen,
        [
            (_colour(e), _cut(e.line.p0.x), _cut(e.line.p0.y), _cut(e.line.p1.x), _cut(e.line.p1.y))
            for e in whole.lines[:MOST_OF_A_KIND]
        ],
        [
            (_colour(e), _cut(e.min.x), _cut(e.min.y), _cut(e.max.x), _cut(e.max.y))
            for e in whole.boxes[:MOST_OF_A_KIND]
        ],
        [
            (_colour(e), _cut(e.p.x), _cut(e.p.y), abs(_cut(e.r)))
            for e in whole.spheres[:MOST_OF_A_KIND]
        ],
        left_out=sum(max(0, len(kind) - MOST_OF_A_KIND) for kind in kinds),
    )


def _colour(shape: Shape) -> str:
    if not shape.HasField("color"):
        return WHITE
    colour = shape.color
    return "#" + bytes([min(each, 255) for each in (colour.r, colour.g, colour.b)]).hex()


def _cut(number: float) -> float:
    return round(number, 2) if isfinite(number) else 0.0
