"""An advisor answers the router's questions, from its rules or through the gateway."""

from msgspec.structs import replace

from actors.advisors.prompt import character, question_prompt, read_reply, system_prompt
from actors.advisors.schema import AdvisorFile
from actors.directives.language import BUILT_IN, Language
from actors.directives.rules import first_match
from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.speakers import speaker_subject
from protocol.advice import RULES, Advice, Directive
from protocol.catalogue import Race
from protocol.consultation import Answered, Question
from protocol.game import GameStarted
from protocol.llm import Completion, Prompt
from protocol.trust import Subject


def address(name: str) -> str:
    return f"advisor {name}"


def subject_of(advisor: AdvisorFile, model_id: str | None = None) -> Subject:
    """Trust follows what shapes the answers: the rules, or the model and its prompt."""
    shaping = character(advisor) if model_id else [(each.when, each.then) for each in advisor.rules]
    return speaker_subject(advisor.name, str(advisor.role), model_id, shaping)


class Advisor:
    def __init__(
        self, file: AdvisorFile, model: Model | None = None, language: Language = BUILT_IN
    ) -> None:
        self._language = language
        self._file = file
        self._calls = Calls[Question](model) if model else None
        self._race = Race.PROTOSS

    def receive(self, message: GameStarted | Question | Completion, ctx: Context) -> None:
        match message:
            case GameStarted():
                self._race = message.race
            case Question() if self._calls and message.subject.source != RULES:
                self._calls.ask(self._prompt(message), message, ctx)
            case Question():
                ctx.send(Answered(message, self._from_rules(message), game=message.game))
            case Completion(fault=fault) if self._calls:
                if call := self._calls.end(message.id, ctx):
                    source, question = self._calls.model.name, call.about
                    advice = None if fault else self._from_model(question, source, message.text)
                    latency_s = call.latency_s - message.queued_s
                    ctx.send(Answered(question, advice, latency_s, fault, game=message.game))

    def _from_rules(self, question: Question) -> Advice | None:
        match = first_match(self._file.rules, self._race, question.features)
        return self._advice(question, RULES, *match) if match else None

    def _prompt(self, question: Question) -> Prompt:
        name, role = self._file.name, str(self._file.role)
        system, text = (
            system_prompt(self._file, self._race, self._language),
            question_prompt(question),
        )
        return Prompt(question.id, address(name), role, system, text, game=question.game)

    def _from_model(self, question: Question, source: str, reply: str) -> Advice:
        directive, why, left_out = read_reply(reply, self._race, question.features, self._language)
        return replace(self._advice(question, source, directive, why), left_out=left_out)

    def _advice(self, question: Question, source: str, directive: Directive, why: str) -> Advice:
        name, role = self._file.name, self._file.role
        return Advice(
            question.id, name, role, source, question.loop, directive, why, game=question.game
        )
