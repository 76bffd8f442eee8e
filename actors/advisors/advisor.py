"""An advisor answers the router's questions, from its rules or through the gateway."""

from typing import Self

from msgspec.structs import replace

from actors.advisors.prompt import (
    character,
    choices_for,
    question_prompt,
    read_reply,
    system_prompt,
)
from actors.advisors.schema import AdvisorFile
from actors.directives.language import BUILT_IN, Language
from actors.directives.repertoire import keep_to_strategy
from actors.directives.rules import filled, matches
from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.speakers import speaker_subject
from protocol.advice import RULES, Advice, Directive, LeftOut, Ruling
from protocol.catalogue import Race
from protocol.consultation import Answered, Question
from protocol.game import GameStarted
from protocol.llm import Completion, Prompt
from protocol.trust import Subject


def address(name: str) -> str:
    return f"advisor {name}"


def subject_of(advisor: AdvisorFile, model_id: str | None = None) -> Subject:
    """Trust follows what shapes the answers: the rules, or the model and its prompt."""
    rules = [(each.when, each.then, *["also"] * each.also) for each in advisor.rules]
    shaping = character(advisor) if model_id else rules
    return speaker_subject(advisor.name, str(advisor.role), model_id, shaping)


class Advisor:
    def __init__(
        self, file: AdvisorFile, model: Model | None = None, language: Language = BUILT_IN
    ) -> None:
        self._language = language
        self._file = file
        self._calls = Calls[Question](model) if model else None
        self._race = Race.PROTOSS
        self._game: GameStarted | None = None
        self._last: Ruling | None = None  # On its own latest advice.

    def receive(self, message: GameStarted | Question | Completion | Ruling, ctx: Context) -> None:
        match message:
            case GameStarted():
                self._game, self._race = message, message.race
            case Ruling() if message.advice.advisor == self._file.name:
                self._last = message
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

    def take_over(self, old: Self) -> None:
        self._last = old._last

    def _from_rules(self, question: Question) -> Advice | None:
        """A rule that lies wholly outside the strategy is passed over, and the ruling says so."""
        advice = None
        for wanted, rule in matches(self._file.rules, self._race, question.features):
            part = self._advice(question, RULES, wanted, rule.why, ())
            advice = _joined(advice, part) if advice else part
            if not (part.is_withheld or rule.also):
                break
        return advice

    def _prompt(self, question: Question) -> Prompt:
        name, role = self._file.name, str(self._file.role)
        system = system_prompt(self._file, self._race, self._language, self._game)
        text = question_prompt(question, self._last)
        asked = (question.id, address(name), role, system, text)
        return Prompt(*asked, choices=choices_for(self._race), game=question.game)

    def _from_model(self, question: Question, source: str, reply: str) -> Advice:
        read = read_reply(reply, self._race, question.features, self._language)
        return self._advice(question, source, *read)

    def _advice(
        self,
        question: Question,
        source: str,
        directive: Directive,
        why: str,
        left_out: tuple[LeftOut, ...],
    ) -> Advice:
        if self._file.is_strict:
            directive, outside = keep_to_strategy(directive, self._race, question.features)
            left_out = tuple(dict.fromkeys((*left_out, *outside)))
        name, role, loop = self._file.name, self._file.role, question.loop
        return Advice(
            question.id, name, role, source, loop, directive, why, left_out, game=question.game
        )


def _joined(earlier: Advice, later: Advice) -> Advice:
    """It gives the reason of each rule that has added something."""
    directive = filled(earlier.directive, later.directive)
    if earlier.directive == Directive():
        if later.directive == Directive() and not later.left_out:
            return later  # It carries on, which is an answer even if all else was withheld.
        why = later.why
    else:
        why = earlier.why if directive == earlier.directive else f"{earlier.why} {later.why}"
    left_out = tuple(dict.fromkeys((*earlier.left_out, *later.left_out)))
    return replace(earlier, directive=directive, why=why, left_out=left_out)
