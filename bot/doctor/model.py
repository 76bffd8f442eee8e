"""One small call for each shape of reply, timed against the limit of each role that uses it."""

import time
from collections.abc import Iterator
from contextlib import closing

from actors.advisors.prompt import AdviceReply
from actors.coach import coach
from actors.coach.judge import JudgeReply
from actors.coach.prompt import CoachReply
from actors.commentary import commentator
from actors.commentary.personas import RemarkReply
from actors.llm.client import call_within, connect
from actors.llm.gateway import connection_check
from actors.llm.listed_models import COPIED_ON, LISTED
from actors.llm.meter import Meter
from actors.llm.models import Model
from actors.llm.outcome import CallEnded
from actors.opponent.llm_classifier import ReadReply
from bot.doctor.findings import Finding, State
from protocol.llm import COACH, COMMENTARY, JUDGE, PLAYBOOK, Fault
from protocol.roles import BUILT_IN_ROLES

# Each role's reply, and its tightest limit in seconds where it has one.
ROLES: dict[str, tuple[type, float | None]] = {
    **{str(role.name): (AdviceReply, role.latency_s) for role in BUILT_IN_ROLES},
    COACH: (CoachReply, min(coach.LIMIT_S.values())),
    JUDGE: (JudgeReply, None),
    PLAYBOOK: (ReadReply, None),
    COMMENTARY: (RemarkReply, min(commentator.LIMIT_S.values())),
}


def try_model(meter: Meter) -> Iterator[Finding]:
    model = meter.model
    yield Finding("Prices", State.ABSENT if model.unpriced else State.OK, _prices(model))
    calls: dict[tuple[str, type], tuple[CallEnded, float]] = {}
    with closing(connect(model)) as client:
        for role, (shape, limit) in ROLES.items():
            key = (model.id_for(role), shape)
            if key not in calls:
                began = time.perf_counter()
                ended = call_within(meter, client, connection_check(role, game=""), shape)
                calls[key] = (ended, time.perf_counter() - began)
            ended, seconds = calls[key]
            yield _finding(role, key[0], ended, seconds, limit)
            if ended.fault in (Fault.ACCOUNT, Fault.TIMEOUT, Fault.CAP) and not model.entry.roles:
                return  # Every other call would end the same way.


def _prices(model: Model) -> str:
    rates = {each.id: each.rates for each in model.role_models}
    prices = (
        f"{id}: ${each.input:g} in and ${each.output:g} out" if each else f"{id}: unknown"
        for id, each in rates.items()
    )
    dated = f" Listed prices are those of {COPIED_ON}." if LISTED.keys() & rates else ""
    return f"For a million tokens, {'; '.join(prices)}.{dated}"


def _finding(
    role: str, model: str, ended: CallEnded, seconds: float, limit: float | None
) -> Finding:
    subject = f"{role.title()} call"
    if ended.fault:
        return Finding(subject, State.FAILED, f"{model}: {ended.text}")
    text = f"{model} replied in {seconds:.1f} s" + (f"; the limit is {limit:g} s" if limit else "")
    if limit and seconds > limit:
        return Finding(subject, State.SLOW, f"{text}. A schema's first call is slow: try again")
    return Finding(subject, State.OK, text)
