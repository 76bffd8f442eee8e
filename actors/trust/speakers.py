"""Trust for speakers (advisors, coach voices and commentators): naming one, and choosing one."""

import hashlib
from collections.abc import Iterable, Mapping
from random import Random

import msgspec

from actors.trust.choice import Candidate, Choice, by_lot, choose
from protocol.advice import RULES
from protocol.trust import Standing, Subject


def speaker_subject(name: str, role: str, model_id: str | None, shaping: object) -> Subject:
    """Trust starts afresh when `shaping` changes: bytes, or anything that JSON can hold."""
    if not isinstance(shaping, bytes):
        shaping = msgspec.json.encode(shaping, order="sorted")
    return Subject(name, role, model_id or RULES, hashlib.sha256(shaping).hexdigest()[:12])


def standings_of(
    subjects: Iterable[Subject], standings: Iterable[Standing]
) -> dict[Subject, Standing]:
    """One that the ledger does not know starts afresh."""
    known = {each.subject: each for each in standings}
    return {subject: known.get(subject) or Standing(subject) for subject in subjects}


def choose_speaker(
    priors: Mapping[Subject, float],
    standings: Iterable[Standing],
    situation: str,
    random: Random,
    *,
    uniform: bool = False,
    favour: Mapping[Subject, float] | None = None,
) -> Choice:
    """Among `priors`, which says how well each is expected to suit the situation, from 0 to 1."""
    candidates = [
        Candidate(standing, priors[subject], (favour or {}).get(subject, 0))
        for subject, standing in standings_of(priors, standings).items()
    ]
    return (by_lot if uniform else choose)(candidates, situation, random)
