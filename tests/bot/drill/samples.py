"""Advisors for real drills, and drilled games that take no time."""

import json

from msgspec.structs import asdict

from bot.drill.results import Answer, DrilledGame, Position, Rollout
from bot.league.job import JobResult
from protocol.advice import Directive
from protocol.features import Features
from protocol.trust import Subject
from tests.bot.league.fakes import fake


def write_advisors(folder, role="economic", **thens):
    """Each says one thing, whatever it is asked. None says nothing."""
    folder.mkdir(parents=True)
    for name, then in thens.items():
        advisor = {
            "name": name,
            "role": role,
            "disposition": {"risk": "bold", "rule_following": "strict"},
            "persona": f"You are {name}.",
            "rules": [{"then": then, "why": "<b>Always.</b>"}] if then else [],
        }
        (folder / f"{name}.yaml").write_text(json.dumps(advisor))
    return str(folder)


def position(role, gains, chance=0.5):
    """`gains` is by arm and advisor. With None, it had nothing to say."""
    answers = [
        Answer(
            arm=arm,
            subject=Subject(name, role, "rules", ""),
            directive=None if gain is None else Directive(workers=number),
            gain=gain or 0,
            rollouts=[Rollout(chance=chance + (gain or 0) / 100, status=None)],
        )
        for number, ((arm, name), gain) in enumerate(gains.items())
    ]
    return Position(
        question="1-1",
        loop=1,
        role=role,
        news="Lost a Pylon.",
        features=Features(moment="lull"),
        chance=chance,
        unadvised=[Rollout(chance=chance, status=None)],
        answers=answers,
        rollout_s=1,
    )


def drilled(job, positions):
    played = fake(job._replace(bundle=job.bundle.arms[0])).played
    return JobResult(DrilledGame(**asdict(played), positions=positions), [])
