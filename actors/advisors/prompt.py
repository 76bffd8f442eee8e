"""What an advisor's model is told, and how its reply becomes a directive."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct, defstruct

from actors.advisors.schema import AdvisorFile
from actors.advisors.terms import EFFECTS, LEGEND, RACE_NOTES, names_and_prices
from actors.directives.language import BUILT_IN, AddedField, Language
from actors.directives.rules import MOST_WORKERS
from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES
from actors.llm.reply_shape import unread_fields
from protocol.advice import (
    STALE_AFTER_LOOPS,
    Directive,
    Expansion,
    LeftOut,
    Ruling,
    Stance,
)
from protocol.catalogue import Race
from protocol.clock import seconds, timestamp
from protocol.consultation import Question
from protocol.features import Features
from protocol.game import GameStarted
from protocol.wording import describe, one_line

Choice = TypeVar("Choice", bound=StrEnum)

NOTHING = "none"
MOST_UNITS = 4
LONGEST_NAME, LONGEST_REASON = 60, 300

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
LIMITS = f"""\
What cannot be done is left out: attack with no army, a finished upgrade, expand with no free \
base, a name not listed. If that leaves nothing, it counts against you. workers is at most \
{MOST_WORKERS}, and why is cut at {LONGEST_REASON} characters."""
STRICTLY = """\
Where the position has a line "Within the strategy", any other unit, production or tech structure \
is left out of your advice, and so is research that needs one, but for weapons and armour."""


def _one_of(choices: Iterable[str]) -> Meta:
    # Typed as plain text, because the API does not guarantee the case of an enum's values.
    return Meta(extra_json_schema={"enum": [*map(str, choices), NOTHING]})


# Only for the schema: a reply that is longer is cut, and not refused.
Name = Annotated[str, Meta(extra_json_schema={"maxLength": LONGEST_NAME})]


class AdviceReply(Struct, frozen=True):
    stance: Annotated[str, _one_of(Stance)]
    units: Annotated[list[Name], Meta(extra_json_schema={"maxItems": MOST_UNITS})]
    build: Name
    upgrade: Name
    expand: Annotated[str, _one_of(Expansion)]
    workers: int
    why: Annotated[str, Meta(extra_json_schema={"maxLength": LONGEST_REASON})]


@cache
def reply_shape(added: tuple[AddedField, ...]) -> type[AdviceReply]:
    """With the fields that extensions add."""
    fields: list[Any] = [(each.name, each.type | None, None) for each in added]
    shape: Any = defstruct("AdviceReply", fields, bases=(AdviceReply,)) if added else AdviceReply
    return cast(type[AdviceReply], shape)


@cache
def choices_for(race: Race) -> dict[str, tuple[str, ...]]:
    return {
        "units": tuple(ARMY.names(race)),
        "build": (NOTHING, *STRUCTURES.names(race)),
        "upgrade": (NOTHING, *RESEARCH.names(race)),
    }


def character(advisor: AdvisorFile) -> str:
    """A change to it starts every model's trust afresh."""
    return f"{_identity(advisor)}\n\n{INSTRUCTIONS}"


def _identity(advisor: AdvisorFile) -> str:
    manner = f"{MANNERS[advisor.disposition.risk]} {MANNERS[advisor.disposition.rule_following]}"
    return (
        f"You advise a StarCraft II player on {advisor.role_spec.duty}. {manner}\n\n"
        f"{one_line(advisor.persona)}"
    )


def system_prompt(
    advisor: AdvisorFile,
    race: Race,
    language: Language = BUILT_IN,
    game: GameStarted | None = None,
) -> str:
    """The same all game, so that it can be cached. What all advisors share comes first."""
    added = "".join(f"\n- {name}: {meaning} (or null)." for name, _, meaning in language.fields)
    added = added and f"\nYou may also give:{added}"
    parts = (
        f"{INSTRUCTIONS}{added}",
        f"{EFFECTS}\n{RACE_NOTES[race]}\n{LIMITS}",
        names_and_prices(race, game),
        LEGEND,
        _identity(advisor),
        _own_terms(advisor, language),
    )
    return "\n\n".join(parts)


def _own_terms(advisor: AdvisorFile, language: Language) -> str:
    roles = ", ".join(role.name for role in language.roles)
    terms = f"""\
Each field stands for {seconds(advisor.role_spec.lifetime_loops):.0f} s, or until you give it \
again or a rival answers. Yours is {advisor.role}; on a conflict the first of {roles} wins. \
Answer within {advisor.latency_limit_s:g} s; after {seconds(STALE_AFTER_LOOPS):.0f} s the answer \
is dropped."""
    return f"{terms}\n{STRICTLY}" if advisor.is_strict else terms


def question_prompt(question: Question, last: Ruling | None = None) -> str:
    """`last` is the ruling on this advisor's latest advice."""
    moment, ruled = question.moment, f"\n{_recalled(last)}" if last else ""
    news = f"At {timestamp(moment.loop)}: {moment.text}"
    return f"{question.summary}{ruled}\n\n{news} What should we do?"


def _recalled(ruling: Ruling) -> str:
    advice = ruling.advice
    reason = ruling.reason and f" ({one_line(ruling.reason)[:LONGEST_REASON]})"
    return (
        f"Your last advice, at {timestamp(advice.asked_loop)}: "
        f"{one_line(describe(advice.directive))}. Ruling: {ruling.status}{reason}."
    )


def read_reply(
    text: str, race: Race, features: Features, language: Language = BUILT_IN
) -> tuple[Directive, str, tuple[LeftOut, ...]]:
    """The directive, the reason for it, and what the reply asks for that no directive can hold."""
    reply = msgspec.json.decode(text, type=reply_shape(language.fields))
    added = {each.name: getattr(reply, each.name) for each in language.fields}
    names = filter(None, map(_word, reply.units))
    units = tuple(dict.fromkeys(filter(None, (ARMY.resolve(name, race) for name in names))))
    build, upgrade = _word(reply.build), _word(reply.upgrade)
    directive = Directive(
        stance=_choice(reply.stance, Stance),
        units=units[:MOST_UNITS],
        build=build and STRUCTURES.resolve(build, race),
        upgrade=upgrade and RESEARCH.resolve(upgrade, race, features.have),
        expand=_choice(reply.expand, Expansion),
        workers=min(reply.workers, MOST_WORKERS) if reply.workers >= 0 else None,
        extra={
            name: one_line(value)[:LONGEST_REASON] if isinstance(value, str) else value
            for name, value in added.items()
            if value not in (None, "", NOTHING)
        },
    )
    stance, expand = _word(reply.stance), _word(reply.expand)
    faults = {
        "stance": stance and not directive.stance and f"{stance!r} is not a stance",
        "units": len(units) > MOST_UNITS and f"only the first {MOST_UNITS} kinds count",
        "upgrade": upgrade and not directive.upgrade and f"{upgrade!r} has nothing left to start",
        "expand": expand and not directive.expand and f"{expand!r} is neither now nor hold",
        "workers": reply.workers > MOST_WORKERS and f"only the first {MOST_WORKERS} are made",
    }
    unread = {*unread_fields(text)} & {*Directive.__struct_fields__, *added}
    faults |= dict.fromkeys(sorted(unread), "its value cannot be read")
    left_out = tuple(LeftOut(field, str(why)) for field, why in faults.items() if why)
    return directive, one_line(reply.why)[:LONGEST_REASON], left_out


def _choice(text: str, choices: type[Choice]) -> Choice | None:
    return next((each for each in choices if each == _word(text)), None)


def _word(text: str) -> str | None:
    word = text.strip().lower()[:LONGEST_NAME]
    return None if word in ("", NOTHING) else word
