"""The actor that asks an LLM when the rules and the classifier are unsure. No tick waits."""

from collections import Counter

import msgspec
from msgspec import Struct

from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.opponent.observed_build import PhaseWindow
from actors.opponent.playbook import Archetype, Playbook
from actors.runtime import Context
from protocol.catalogue import Race
from protocol.clock import timestamp
from protocol.consultation import Waiting
from protocol.llm import PLAYBOOK, Completion, Prompt
from protocol.message import GameMessage
from protocol.moments import Phase
from protocol.pace import USUAL_PACE, Pace
from protocol.playbook import UNKNOWN
from protocol.wording import one_line

LLM_CLASSIFIER = "analyst"
CALLS_A_PHASE = 3  # They count toward the same cap as advice.
LONGEST_REASON = 200
INSTRUCTIONS = f"""\
You name the build of a StarCraft II opponent from what has been scouted. The enemy is under fog: \
what we have not seen may still exist, and may be older than the time given. Answer with the name \
of one archetype below, or "{UNKNOWN}" if the evidence does not favour one, and one short reason, \
which is cut at {LONGEST_REASON} characters. Any other name is taken as "{UNKNOWN}"."""
OTHER_CLOCK = "This game began with fewer than 12 workers, so all timings are later than usual."


class ClassifyRequest(GameMessage, frozen=True):
    loop: int
    race: Race
    against: Race
    seen: tuple[str, ...]
    pace: Pace = USUAL_PACE

    @property
    def phase(self) -> Phase:
        return PhaseWindow.ending(self.pace.usual(self.loop)).phase


class ClassifyReply(GameMessage, frozen=True):
    asked_loop: int
    archetype: str
    why: str


class ReadReply(Struct, frozen=True):
    archetype: str
    why: str


class LlmClassifier:
    def __init__(self, playbook: Playbook, model: Model) -> None:
        self._playbook = playbook
        self._calls = Calls[ClassifyRequest](model)
        self._asked: Counter[Phase] = Counter()

    def receive(self, message: ClassifyRequest | Completion, ctx: Context) -> None:
        match message:
            case ClassifyRequest() if not self._calls.in_flight:
                self._ask(message, ctx)
            case Completion() if call := self._calls.end(message.id, ctx):
                if not message.fault:
                    self._send_reply(message.text, call.about, ctx)
                ctx.send(Waiting(0, by=LLM_CLASSIFIER, game=message.game))

    def _ask(self, request: ClassifyRequest, ctx: Context) -> None:
        self._asked[request.phase] += 1
        if self._asked[request.phase] > CALLS_A_PHASE:
            return
        menu = [f"- {each.name}: {each.summary}" for each in self._candidates(request)]
        lines = [
            f"{timestamp(request.loop)}, {request.race} against us, {request.against}. Seen so far:"
        ]
        lines += [*request.seen, *([] if request.pace.is_usual else [OTHER_CLOCK])]
        system, text = "\n".join([INSTRUCTIONS, *menu]), "\n".join(lines)
        prompt = Prompt(
            f"read-{request.loop}", LLM_CLASSIFIER, PLAYBOOK, system, text, game=request.game
        )
        # The reply can change orders, so the game must not run flat out meanwhile.
        ctx.send(Waiting(1, by=LLM_CLASSIFIER, game=request.game))
        self._calls.ask(prompt, request, ctx)

    def _send_reply(self, text: str, request: ClassifyRequest, ctx: Context) -> None:
        reply = msgspec.json.decode(text, type=ReadReply)
        name, why = reply.archetype.strip().lower(), one_line(reply.why)[:LONGEST_REASON]
        if any(each.name == name for each in self._candidates(request)):
            ctx.send(ClassifyReply(request.loop, name, why, game=request.game))

    def _candidates(self, request: ClassifyRequest) -> list[Archetype]:
        return self._playbook.of(request.race, request.phase)
