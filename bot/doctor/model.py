"""One small call for each shape of reply, timed against the limit of each role that uses it."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from actors.advisory.prompt import AdviceReply
from actors.coaching import coach
from actors.coaching.judge import JudgeReply
from actors.coaching.prompt import CoachReply
from actors.commentary import booth
from actors.commentary.personas import RemarkReply
from actors.config.advisors import LATENCY_LIMIT_S
from actors.config.folder import locate
from actors.config.models import load_model
from actors.llm.gateway import connection_check
from actors.llm.outcome import CallEnded
from actors.reading.analyst import ReadReply
from bot.doctor.findings import Finding, State
from protocol.errors import WarroomError
from protocol.llm import COACH, COMMENTARY, JUDGE, PLAYBOOK, Fault

# Each role's reply, and its tightest limit in seconds where it has one.
ROLES: dict[str, tuple[type, float | None]] = {
    **{role.value: (AdviceReply, limit) for role, limit in LATENCY_LIMIT_S.items()},
    COACH: (CoachReply, min(coach.LIMIT_S.values())),
    JUDGE: (JudgeReply, None),
    PLAYBOOK: (ReadReply, None),
    COMMENTARY: (RemarkReply, min(booth.LIMIT_S.values())),
}


def try_model(name: str, config: Path | None) -> Iterator[Finding]:
    try:
        model = load_model(locate("models.yaml", config), name)
    except WarroomError as error:
        yield Finding("Model calls", State.FAILED, str(error))
        return
    from actors.llm.client import Client

    calls: dict[tuple[str, type], tuple[CallEnded, float]] = {}
    with closing(Client(model)) as client:
        for role, (shape, limit) in ROLES.items():
            key = (model.id_for(role), shape)
            if key not in calls:
                began = time.perf_counter()
                ended = client.call(connection_check(role, game=""), shape).result()
                calls[key] = (ended, time.perf_counter() - began)
            ended, seconds = calls[key]
            yield _finding(role, key[0], ended, seconds, limit)
            if ended.fault in (Fault.ACCOUNT, Fault.TIMEOUT) and not model.entry.roles:
                return  # Every other call would end the same way.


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
