"""What `warroom advisors` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from actors.advisors.dry_run import Cause, RuleRecord, Stop, dry_run
from actors.advisors.schema import AdvisorFile
from actors.directives.predicates import Range, given, listed
from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES
from bot.cli.advisors.logged_game import LoggedGame
from bot.cli.terminal import console, plain, print_json, table
from protocol.advice import Role

NO_ADVISORS = "The folder holds no advisors, so the bot would play alone."
MOST_SHOWN = 3  # Of the values that a test saw.


def show_names(*, json: bool) -> None:
    names = {"units": ARMY.names(), "build": STRUCTURES.names(), "upgrade": RESEARCH.names()}
    if json:
        print_json(names)
    else:
        console().print(table(["key", "names"], ([key, ", ".join(names[key])] for key in names)))


def show_advisors(found: Sequence[AdvisorFile], *, json: bool) -> None:
    rows = [
        {
            "name": advisor.name,
            "role": advisor.role,
            "risk": advisor.disposition.risk,
            "rule_following": advisor.disposition.rule_following,
            "latency_limit_s": advisor.latency_limit_s,
            "rules": len(advisor.rules),
        }
        for advisor in found
    ]
    if json:
        flaws = ([str(flaw) for flaw in advisor.flaws] for advisor in found)
        print_json([row | {"flaws": told} for row, told in zip(rows, flaws, strict=True)])
    elif rows:
        headings = ["name", "role", "risk", "rule-following", "limit (s)", "rules"]
        console().print(table(headings, (list(row.values()) for row in rows)))
        silent = [role for role in Role if all(row["role"] != role for row in rows)]
        remarks = [f"No file has the {role} role, so it will be silent." for role in silent]
        console().print()
        _show_flaws(found)
        is_flawed = any(advisor.flaws for advisor in found)
        verdict = "These rules cannot work as meant. The files still play."
        console().print(" ".join([verdict if is_flawed else "No mistakes found.", *remarks]))
    else:
        console().print(NO_ADVISORS)


def show_dry_run(found: Sequence[AdvisorFile], game: LoggedGame, *, json: bool) -> None:
    runs: list[dict[str, Any]] = [
        {
            "name": advisor.name,
            "role": advisor.role,
            "questions": len(game.asked_of(advisor.role)),
            "rules": dry_run(
                advisor.rules, game.race, game.asked_of(advisor.role), strict=advisor.is_strict
            ),
            "remarks": list(_remarks(advisor, game)),
            "flaws": [str(flaw) for flaw in advisor.flaws],
        }
        for advisor in found
    ]
    if json:
        print_json({"whole_game": game.has_end, "advisors": runs})
        return
    for run in runs:
        title = f"{run['name']} ({run['role']}): {_counted(run['questions'], 'question')}"
        console().print(plain(title, "bold"))
        rows = ([each.rule, _fired(each), _account(each)] for each in run["rules"])
        console().print(table(["rule", "fired", "most often stopped by"], rows))
        for remark in run["remarks"]:
            console().print(plain(remark))
        console().print()
    _show_flaws(found)
    if not game.has_end:
        console().print("The log stops before the end of its game.")
    if not found:
        console().print(NO_ADVISORS)


def _show_flaws(found: Sequence[AdvisorFile]) -> None:
    for flaw in sorted(flaw for advisor in found for flaw in advisor.flaws):
        console().print(plain(flaw, "yellow"), soft_wrap=True)


def _remarks(advisor: AdvisorFile, game: LoggedGame) -> Iterator[str]:
    asked = game.asked_of(advisor.role)
    if not asked and game.roles is not None and advisor.role not in game.roles:
        yield f"That game had no {advisor.role} advisor, so nothing was asked."
    checks = [check for rule in advisor.rules for check in rule.when.tree().checks()]
    named = [name for each in checks if each.feature == "moment" for name in listed(each.wanted)]
    for moment in dict.fromkeys(named if asked else (*named, *advisor.role_spec.moments)):
        if game.moments[moment] and all(each.moment != moment for each in asked):
            times = _counted(game.moments[moment], "time")
            yield f"{moment} happened {times}, but this role was not asked about it."
    is_older = any(each.count is None for each in asked)
    if is_older and any(check.feature == "enemy_air_share" for check in checks):
        yield "In a log as old as this, enemy_air_share also counts unarmed flyers."


def _fired(record: RuleRecord) -> str:
    most = record.fired + record.unknown
    return f"{record.fired} to {most}" if record.unknown else str(most)


def _account(record: RuleRecord) -> str:
    stop = next(iter(record.stops), None)
    is_told = stop and stop.cause is Cause.NOT_RECORDED and stop.key in record.not_recorded
    parts = [_stop(stop)] if stop and not is_told else []
    if record.not_recorded:
        parts.append(f"not recorded: {', '.join(record.not_recorded)}")
    return "; ".join(parts)


def _stop(stop: Stop) -> str:
    times = _counted(stop.times, "time")
    match stop.cause:
        case Cause.TEST:
            return f"{stop.key}: {_written(stop.wanted)}, {times} (saw {_seen(stop.saw)})"
        case Cause.EARLIER_RULE:
            return f"an earlier rule answered first ({stop.key}), {times}"
        case Cause.NOTHING_TO_ASK:
            return f"it had nothing left to ask for, {times}"
        case Cause.OFF_STRATEGY:
            return f"the advisor is strict, and it lay outside the strategy, {times}"
        case Cause.NOT_RECORDED:
            return f"perhaps {stop.key}, which tests what is not recorded, {times}"
        case Cause.SWITCHED_OFF:
            return "a test that is null or empty"
        case Cause.NEVER_ASKED:
            return "its role was never asked"


def _seen(values: tuple[Any, ...]) -> str:
    if all(type(each) in (int, float) for each in values):
        return " to ".join(dict.fromkeys(map(_written, (min(values), max(values)))))
    usual = [_written(value) or "none" for value, _ in Counter(values).most_common()]
    return ", ".join(usual[:MOST_SHOWN]) + (" and others" if usual[MOST_SHOWN:] else "")


def _written(value: Any) -> str:
    """As in an advisor's file."""
    if isinstance(value, Range):
        return f"{{{', '.join(f'{key}: {bound:g}' for key, bound in given(value).items())}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(value)}]" if value else ""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{round(value, 3):g}" if isinstance(value, float) else str(value)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
