"""Commentator files: one persona each, and a folder is the whole set."""

from pathlib import Path
from string import Template
from typing import Annotated, Literal

from msgspec import Meta, Struct

from actors.config.folder import read_named
from actors.config.mistakes import check_name
from protocol.commentary import Beat, Seat

Lines = Annotated[tuple[str, ...], Meta(min_length=1)]

ALWAYS = ("home", "away", "time")
STORY = ("phase", "story", "detail")
STANDING = (*STORY, "leader", "trailer", "margin")
FACTS = {
    Beat.RESULT: ("winner", "loser", "detail"),
    Beat.NO_RESULT: (),
    Beat.START: ("map",),
    Beat.BASE_RACE: ("ours", "theirs"),
    Beat.ALL_IN: ("who", "other", "army", "economy"),
    Beat.BATTLE_WON: ("winner", "loser", "killed", "lost", "fallen", "where"),
    Beat.BATTLE_EVEN: ("killed", "lost", "where"),
    Beat.BATTLE: ("ours", "theirs", "where"),
    Beat.BLOODSHED: ("fallen", "where"),
    Beat.RAID: ("attackers", "where"),
    Beat.WORKERS_LOST: ("who", "other", "number", "workers", "since"),
    Beat.BUILDING_LOST: ("who", "other", "thing"),
    Beat.PROXY: ("who", "other", "thing"),
    Beat.READ: ("build", "confidence"),
    Beat.EXPANSION: ("who", "other", "nth"),
    Beat.ARMY_SHIFT: ("units",),
    Beat.TECH: ("who", "other", "thing"),
    Beat.CONTACT: ("thing",),
    Beat.UPGRADE: ("thing",),
    Beat.SCOUT_LOST: ("unit",),
    Beat.SUPPLY_BLOCK: ("supply",),
    Beat.BANK: ("minerals",),
    Beat.NEW_PHASE: STORY,
    Beat.SWING: STANDING,
    Beat.LEAD: STANDING,
    Beat.LEVEL: STORY,
    Beat.CALM: STORY,
}


class CommentatorFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A persona speaks only on the beats that it has `lines` for."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    seat: Seat
    prefers: Literal["action", "lulls"]
    persona: str
    lines: Annotated[dict[Beat, Lines], Meta(min_length=1)]
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        check_name(self.name)
        for beat, lines in self.lines.items():
            if beat.seat is not self.seat:
                raise ValueError(f"lines: {beat} is for a {beat.seat}, and this is a {self.seat}")
            for line in lines:
                _check(beat, Template(line))


def load_commentators(folder: Path) -> tuple[CommentatorFile, ...]:
    """An empty folder is silence."""
    return tuple(read_named(folder, CommentatorFile).values())


def _check(beat: Beat, line: Template) -> None:
    known = (*FACTS[beat], *ALWAYS)
    if not line.is_valid() or set(line.get_identifiers()) - set(known):
        allowed = ", ".join(f"${name}" for name in known)
        raise ValueError(f"lines: {beat}: '{line.template}' may only use {allowed}")
