"""Which voice a player gets, and how it words a need."""

import re
from collections.abc import Sequence
from random import Random
from string import Template

from msgspec.structs import astuple, replace

from actors.coach.needs import Need
from actors.coach.schema import VoiceFile
from actors.trust.speakers import choose_speaker, speaker_subject
from protocol.coaching import Urgency
from protocol.llm import COACH
from protocol.trust import Standing, Subject, Tally

# A crisis line starts with one of these. A model is given the list.
IMPERATIVES = """
    attack block bring build burrow cancel counterattack defend drop engage evacuate fall fight
    focus gather get go guard hold keep kill lift make morph move protect pull raise rally recall
    regroup reinforce repair research retreat return run save scan send siege split spread start
    stay stop surround target train use wall warp withdraw
""".split()  # noqa: SIM905 (a list would take a line for each word)
# Credit moves by half of the surprise, so it varies a quarter as much as the coin flips that the
# sampling expects. Taken at face value, it would keep trying a voice that is plainly ignored.
CREDIT_WEIGHT = 4
LONGEST_ORDER = 18  # In words, with its reason.


def subject_of(voice: VoiceFile, model_id: str | None = None) -> Subject:
    """Trust follows what shapes the words: the lines, or the model and its persona."""
    shaping = voice.persona.split() if model_id else (voice.default, voice.lines)
    return speaker_subject(voice.name, COACH, model_id, shaping)


def choose_voice(
    voices: Sequence[VoiceFile], model_id: str | None, standings: Sequence[Standing], random: Random
) -> tuple[VoiceFile, str]:
    by_subject = {subject_of(voice, model_id): voice for voice in voices}
    even = dict.fromkeys(by_subject, 0.5)
    chosen, (how, *_), _ = choose_speaker(even, map(_sharpened, standings), COACH, random)
    credit = next((each.quality for each in standings if each.subject == chosen), Tally())
    record = f"credit {credit.mean():.2f} over {credit.count:.0f} pieces of advice"
    return by_subject[chosen], f"{how}; {record if credit.count else 'untried'}"


def _sharpened(standing: Standing) -> Standing:
    total, weight, count = astuple(standing.quality)
    quality = Tally(total * CREDIT_WEIGHT, weight * CREDIT_WEIGHT, count)
    return replace(standing, quality=quality, fit={COACH: quality})


def word(need: Need, voice: VoiceFile, times_said: int) -> str:
    capitalised = need.order[0].upper() + need.order[1:]
    if need.urgency is Urgency.CRISIS:
        return f"{capitalised}! {need.fact}"
    lines = voice.lines.get(need.topic, voice.default)
    line = Template(lines[times_said % len(lines)])
    return line.substitute(fact=need.fact, order=need.order, Order=capitalised)


def is_short_order(text: str) -> bool:
    first = re.search(r"\w+", text.lower())
    starts_with_verb = first is not None and first[0] in IMPERATIVES
    return starts_with_verb and "?" not in text and len(text.split()) <= LONGEST_ORDER
