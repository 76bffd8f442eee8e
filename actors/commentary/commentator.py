"""The commentary actor. It never reports `Waiting`, so no game slows down for it."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from actors.analysis.history import GameHistory
from actors.analysis.summary import summarise
from actors.commentary.cues import Cue
from actors.commentary.figures import unheld_figures
from actors.commentary.live import LiveCues
from actors.commentary.personas import Panel, cue_prompt, read_reply, system_prompt
from actors.commentary.schema import CommentatorFile
from actors.commentary.script import Script, ScriptedCues
from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.latency import score_latency
from protocol.advice import RULES
from protocol.commentary import Remark, Seat
from protocol.game import GameEnded, GameStarted
from protocol.llm import COMMENTARY, Completion, Fault, Prompt
from protocol.message import Notice
from protocol.moments import Moment
from protocol.tick import Situation
from protocol.trust import Standings, Subject

LIMIT_S = {Seat.CASTER: 4, Seat.NARRATOR: 10}
REMEMBERED = 4
MADE_UP_FIGURE = (
    "The model's commentary gave a figure that was not among its facts. "
    "Wherever it does, the persona's own line stands in."
)


class Commentator:
    """Each cue is worded from the persona's lines at once. A model may then say it better.

    Only one call is in flight, so that commentary never takes more than one of the model's slots.
    """

    def __init__(
        self,
        personas: Sequence[CommentatorFile],
        model: Model | None = None,
        *,
        players: tuple[str, str] | None = None,
        script: Script | None = None,
        seed: int = 0,
    ) -> None:
        self._panel = Panel(personas, model.id_for(COMMENTARY) if model else None, seed)
        self._calls = Calls[tuple[Subject, Cue, Remark]](model) if model else None
        self._players = players
        self._cues: LiveCues | ScriptedCues | None = ScriptedCues(script) if script else None
        self._history = GameHistory()
        self._serial = count(1)
        self._said: deque[str] = deque(maxlen=REMEMBERED)
        self._start: GameStarted | None = None
        self._now: Situation | None = None
        self._has_complained = False

    def receive(
        self,
        message: GameStarted | Situation | Moment | Standings | Completion | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._start = message
            case Standings():
                self._panel.standings = message.standings
            case Completion():
                self._on_reply(message, ctx)
            case Situation() if self._start:
                self._look(self._start, message, ctx)
            case Moment() if self._cues:
                self._history.add(message)
                self._cues.note(message)
            case GameEnded() if self._start and self._now and self._cues:
                start, self._start = self._start, None
                self._hang_up(ctx)
                for cue in self._cues.closing(self._now, message.result):
                    self._speak(cue, start, self._now, ctx)

    def _look(self, start: GameStarted, now: Situation, ctx: Context) -> None:
        self._now = now
        self._cues = self._cues or LiveCues(start, now, self._players)
        if not (self._calls and self._calls.in_flight) and (cue := self._cues.cue(now)):
            self._speak(cue, start, now, ctx)

    def _speak(self, cue: Cue, start: GameStarted, now: Situation, ctx: Context) -> None:
        if (speaker := self._panel.speaker(cue.kind)) is None:
            return
        subject, persona = speaker
        line = self._panel.line(persona, cue)
        remark = Remark(
            id=f"remark-{next(self._serial)}",
            loop=cue.loop,
            seat=persona.seat,
            persona=persona.name,
            source=RULES,
            beat=cue.kind,
            text=line.text,
            summary=summarise(start, now, self._history),
            facts=line.facts,
            game=now.game,
        )
        if self._calls is None:
            self._say(remark, ctx)
            return
        limit_s = LIMIT_S[persona.seat]
        system, text = system_prompt(persona), cue_prompt(cue, remark.summary, self._said, limit_s)
        prompt = Prompt(remark.id, COMMENTARY, COMMENTARY, system, text, game=now.game)
        self._calls.ask(prompt, (subject, cue, remark), ctx, limit_s=limit_s)

    def _on_reply(self, reply: Completion, ctx: Context) -> None:
        if not (self._calls and (call := self._calls.end(reply.id, ctx))):
            return
        subject, cue, remark = call.about
        if reply.fault is not Fault.UNUSABLE:  # Speed is all that a persona is scored on.
            score_latency(subject, reply.fault, ctx, game=reply.game)
        if not reply.fault and (text := read_reply(reply.text)):
            if not unheld_figures(text, cue):
                remark = replace(remark, text=text, source=self._calls.model.name)
            elif not self._has_complained:
                self._has_complained = True
                ctx.send(Notice(MADE_UP_FIGURE))
        self._say(remark, ctx)

    def _hang_up(self, ctx: Context) -> None:
        """The gateway closes with the game."""
        for *_, draft in self._calls.abandon(ctx) if self._calls else ():
            self._say(draft, ctx)
        self._calls = None

    def _say(self, remark: Remark, ctx: Context) -> None:
        self._said.append(remark.text)
        ctx.send(remark)
