"""An advisor answers the router's questions, from its rules or through the gateway."""

import hashlib
from typing import NamedTuple

import msgspec

from actors.advisory.prompt import character, question_prompt, read_reply, system_prompt
from actors.advisory.rules import first_match
from actors.config.advisors import AdvisorFile
from actors.config.models import Model
from actors.runtime import Context, Timer
from protocol.advice import RULES, Advice, Directive
from protocol.catalogue import Race
from protocol.consultation import Answered, Question
from protocol.game import GameStarted
from protocol.llm import Completion, Fault, Prompt
from protocol.trust import Subject

GATEWAY_GRACE_S = 2


def address(name: str) -> str:
    return f"advisor {name}"


def subject_of(advisor: AdvisorFile, model_id: str | None = None) -> Subject:
    """Trust follows what shapes the answers: the rules, or the model and its prompt."""
    shaping = character(advisor) if model_id else [(each.when, each.then) for each in advisor.rules]
    fingerprint = hashlib.sha256(msgspec.json.encode(shaping, order="sorted")).hexdigest()[:12]
    return Subject(advisor.name, advisor.role.value, model_id or RULES, fingerprint)


class Call(NamedTuple):
    question: Question
    began: float
    give_up: Timer


class Advisor:
    def __init__(self, file: AdvisorFile, model: Model | None = None) -> None:
        self._file = file
        self._model = model
        self._race = Race.PROTOSS
        self._calls: dict[str, Call] = {}

    def receive(self, message: GameStarted | Question | Completion, ctx: Context) -> None:
        match message:
            case GameStarted():
                self._race = message.race
            case Question() if self._model and message.subject.source != RULES:
                self._ask(self._model, message, ctx)
            case Question():
                ctx.send(Answered(message, self._from_rules(message), game=message.game))
            case Completion() if message.id in self._calls:
                self._pass_on(message, self._calls.pop(message.id), ctx)

    def _from_rules(self, question: Question) -> Advice | None:
        rule = first_match(self._file.rules, question.features)
        if rule is None:
            return None
        directive = rule.then.directive(self._race, question.features)
        return self._advice(question, RULES, directive, rule.why)

    def _ask(self, model: Model, question: Question, ctx: Context) -> None:
        file, game = self._file, question.game
        silence = Completion(question.id, "the gateway did not answer", Fault.PROVIDER, game=game)
        give_up = ctx.later(model.entry.timeout_s + GATEWAY_GRACE_S, silence)
        self._calls[question.id] = Call(question, ctx.now(), give_up)
        system, text = system_prompt(file, self._race), question_prompt(question)
        ctx.send(Prompt(question.id, address(file.name), file.role.value, system, text, game=game))

    def _pass_on(self, completion: Completion, call: Call, ctx: Context) -> None:
        call.give_up.cancel()
        question, advice = call.question, None
        if self._model and not completion.fault:
            directive, why = read_reply(completion.text, self._race, question.features)
            advice = self._advice(question, self._model.name, directive, why)
        latency = ctx.now() - call.began
        ctx.send(Answered(question, advice, latency, completion.fault, game=question.game))

    def _advice(self, question: Question, source: str, directive: Directive, why: str) -> Advice:
        name, role = self._file.name, self._file.role
        return Advice(
            question.id, name, role, source, question.loop, directive, why, game=question.game
        )
