"""Which of the things that happened during a swing to tell, and whether they account for it."""

from collections.abc import Mapping
from statistics import fmean

from bot.reading.leads import Part
from bot.reading.position import FIGHTERS
from bot.reading.swing_words import TELLERS, Reason, Turn, exchange
from protocol.facts import Sentence, say

SECOND_CAUSE = 0.3  # Of the first's effect. A part that did less goes unnamed, but for a fight.
LEAST_EXPLAINED = 0.5  # Of all that moved the odds the gainer's way.
# A swing of 20 points needs reasons that are worth a twentieth of what a player owns.
WORTH_OF_CERTAINTY = 0.25
MOST_REASONS = 3


def explain(turn: Turn, effects: Mapping[Part, float], swing: float) -> Sentence | None:
    """Losses first. `effects` are what each part added to the gainer's log-odds.

    None if too little happened for a `swing` of that size: the estimate was catching up with
    earlier events, or was moved by what no player would call a reason.
    """
    least = SECOND_CAUSE * max(effects[part] for part in TELLERS)
    found = [
        (part, reason)
        for part in sorted(TELLERS, key=lambda part: -effects[part])
        if effects[part] >= least > 0 or part is Part.ARMY
        for teller in TELLERS[part]
        if (reason := teller(turn)) and (effects[part] >= least or reason.is_loss)
    ]
    leading = (Part.NO_BASE, Part.ARMY) if effects[Part.ARMY] >= least else (Part.NO_BASE,)
    found.sort(
        key=lambda each: (each[1].is_loss, each[1].is_loss and each[0] in leading), reverse=True
    )
    told = found[:MOST_REASONS]
    helped = {part: max(0, effects[part]) for part in TELLERS}
    explained = sum(helped[part] for part in dict(told))
    reasons = [reason for _, reason in told]
    if explained <= LEAST_EXPLAINED * sum(helped.values()) or not _suffice(reasons, turn, swing):
        return None
    first, *rest = (reason.words for reason in reasons)
    if not any(part in (Part.NO_BASE, Part.ARMY) and reason.is_loss for part, reason in told):
        first = _despite_a_fight(first, turn)
    return sum(map(_as_sentence, rest), _as_sentence(first))


def _suffice(reasons: list[Reason], turn: Turn, swing: float) -> bool:
    samples = (side.sample(turn.start) for side in (turn.gainer, turn.loser))
    owned = fmean(each.army + each.economy + each.technology for each in samples)
    return sum(reason.worth for reason in reasons) >= WORTH_OF_CERTAINTY * swing * owned


def _despite_a_fight(clause: Sentence, turn: Turn) -> Sentence:
    """A player remembers a fight, even one that went the other way."""
    killed, lost = turn.losses(FIGHTERS)
    if lost.value < killed.value or not turn.is_missed(lost):
        return clause
    return say("{fight}, but {clause}", fight=exchange(lost, killed), clause=clause)


def _as_sentence(clause: Sentence) -> Sentence:
    return Sentence(f"{clause.text[0].upper()}{clause.text[1:]}.", clause.facts)
