"""What an advisor's model is told, and how its reply becomes a directive."""

from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from actors.advisory.rules import MOST_WORKERS
from actors.advisory.vocabulary import ARMY, RESEARCH, STRUCTURES
from actors.config.advisors import AdvisorFile
from protocol.advice import Directive, Expansion, Role, Stance
from protocol.catalogue import Race
from protocol.consultation import Question
from protocol.features import Features
from protocol.wording import one_line

NOTHING = "none"
MOST_UNITS = 4
LONGEST_REASON = 300

DUTIES = {
    Role.CRISIS: "attacks on us and battles, in the next 25 seconds",
    Role.STRATEGIC: "tech, army composition and when to attack, over the next 90 seconds",
    Role.ECONOMIC: "supply, spending, workers and bases, over the next minute",
}
MANNERS = {
    "bold": "You accept risk to gain a lead.",
    "measured": "You give up some gain to stay safe.",
    "strict": "You keep to standard play.",
    "flexible": "You leave standard play when the position calls for it.",
}
INSTRUCTIONS = f"""\
Answer with one directive. Write "{NOTHING}", an empty list or -1 for whatever should stay as it is.
- stance: attack takes the army to the enemy; hold gathers it in front of our bases; defend breaks \
off and fights only at home.
- units: up to {MOST_UNITS} kinds to favour in the army.
- build: one more of this structure. What it requires is built first.
- upgrade: research this next.
- expand: now takes a base; hold takes none for the time being.
- workers: make workers up to this total and no more.
- why: one short sentence for the player.
The enemy is under fog: what we have not seen may still exist."""


def _one_of(choices: Iterable[str]) -> Meta:
    # Typed as plain text, because the API does not guarantee the case of an enum's values.
    return Meta(extra_json_schema={"enum": [*map(str, choices), NOTHING]})


class AdviceReply(Struct, frozen=True):
    stance: Annotated[str, _one_of(Stance)]
    units: list[str]
    build: str
    upgrade: str
    expand: Annotated[str, _one_of(Expansion)]
    workers: int
    why: str


def character(advisor: AdvisorFile) -> str:
    """All of the system prompt that is the same in every game."""
    manner = f"{MANNERS[advisor.disposition.risk]} {MANNERS[advisor.disposition.rule_following]}"
    return (
        f"You advise a StarCraft II player on {DUTIES[advisor.role]}. {manner}\n\n"
        f"{one_line(advisor.persona)}\n\n{INSTRUCTIONS}"
    )


def system_prompt(advisor: AdvisorFile, race: Race) -> str:
    return (
        f"{character(advisor)}\n\nUse only these names.\n"
        f"units: {', '.join(ARMY.names(race))}\n"
        f"build: {', '.join(STRUCTURES.names(race))}\n"
        f"upgrade: {', '.join(RESEARCH.names(race))}"
    )


def question_prompt(question: Question) -> str:
    return f"{question.summary}\n\nJust now: {question.moment.text} What should we do?"


def read_reply(text: str, race: Race, features: Features) -> tuple[Directive, str]:
    reply = msgspec.json.decode(text, type=AdviceReply)
    names = filter(None, map(_word, reply.units[:MOST_UNITS]))
    build, upgrade = _word(reply.build), _word(reply.upgrade)
    directive = Directive(
        stance=next((each for each in Stance if each == _word(reply.stance)), None),
        units=tuple(filter(None, (ARMY.resolve(name, race) for name in names))),
        build=build and STRUCTURES.resolve(build, race),
        upgrade=upgrade and RESEARCH.resolve(upgrade, race, features.have),
        expand=next((each for each in Expansion if each == _word(reply.expand)), None),
        workers=min(reply.workers, MOST_WORKERS) if reply.workers >= 0 else None,
    )
    return directive, one_line(reply.why)[:LONGEST_REASON]


def _word(text: str) -> str | None:
    word = text.strip().lower()[:60]
    return None if word in ("", NOTHING) else word
