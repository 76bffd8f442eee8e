"""Points on the map."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    def distance(self, other: "Point") -> float:
        return math.dist(self, other)

    def towards(self, other: "Point", distance: float) -> "Point":
        """The point `distance` along the line to `other`; away from it if negative."""
        share = distance / (math.dist(self, other) or math.inf)
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


def is_near(point: Point, places: Iterable[Point], radius: float) -> bool:
    """Whether any of the places is less than `radius` away."""
    for place in places:  # noqa: SIM110 - `any` takes twice as long, and this is a hot loop.
        if math.dist(point, place) < radius:
            return True
    return False


def centre(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return Point(sum(xs) / len(xs), sum(ys) / len(ys))
