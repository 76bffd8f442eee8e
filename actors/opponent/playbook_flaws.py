"""Which of an archetype's signatures and tells can never hold."""

from collections.abc import Iterator
from itertools import permutations, takewhile
from math import inf

from actors.config.flaws import Complaint
from actors.opponent.observed_build import PHASE_LOOPS, PHASES
from actors.opponent.playbook import Archetype, Playbook
from actors.opponent.signs import Pattern, Sign
from protocol.moments import Phase


def archetype_flaws(archetype: Archetype, playbook: Playbook) -> Iterator[Complaint]:
    if not archetype.signature:
        yield ("signature",), "with an empty list, no game is ever this archetype"
    rivals = playbook.of(archetype.race, archetype.phase)
    earlier = list(takewhile(lambda each: each is not archetype, rivals))
    for key, patterns in (("signature", archetype.signature), ("tells", archetype.tells)):
        for pattern in patterns:
            if why := next(_obstacles(pattern, archetype.phase, scouted=key == "tells"), None):
                yield (key,), f"'{pattern.text}' never holds, because {why}"
    for pattern in archetype.signature:
        if taker := next((each for each in earlier if _takes_every_game(each, pattern)), None):
            yield ("signature",), f"'{pattern.text}' gets no game: {taker.name} takes them first"


def _obstacles(pattern: Pattern, phase: Phase, *, scouted: bool) -> Iterator[str]:
    ends = inf if phase is PHASES[-1] else (PHASES.index(phase) + 1) * PHASE_LOOPS
    for sign in pattern.signs:
        if sign.under:
            if scouted and (sign.by or 0) > ends:
                yield "its phase ends before that time"
        elif scouted and sign.needs_research:
            yield "research cannot be scouted"
        elif set(sign.rivals) >= set(sign.kinds) and sign.number >= sign.rank and not sign.share:
            yield "nothing comes before itself"
    for one, other in permutations(pattern.signs, 2):
        if not one.under and other.under and _implies(one, other._replace(under=False)):
            yield "its signs contradict each other"


def _takes_every_game(archetype: Archetype, pattern: Pattern) -> bool:
    return any(
        all(any(_implies(ours, theirs) for ours in pattern.signs) for theirs in looser.signs)
        for looser in archetype.signature
    )


def _implies(strict: Sign, loose: Sign) -> bool:
    if strict.under or loose.under or strict.share or loose.share:
        return strict == loose
    return (
        set(strict.kinds) <= set(loose.kinds)
        and strict.number >= loose.number
        and (loose.by is None or (strict.by is not None and strict.by <= loose.by))
        and (not loose.rivals or (strict.rivals, strict.rank) == (loose.rivals, loose.rank))
    )
