"""The commentary actor. It never reports `Waiting`, so no game slows down for it."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from actors.analysis.history import GameHistory
from actors.analysis.queue import NewsQueue
from actors.analysis.summary import summarise
from actors.commentary.caster import Caster
from actors.commentary.cues import Cue, Sides, sides_of
from actors.commentary.narrator import Narrator
from actors.commentary.personas import Panel, cue_prompt, read_reply, system_prompt
from actors.commentary.schema import CommentatorFile
from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.latency import score_latency
from protocol.advice import RULES
from protocol.clock import loops
from protocol.commentary import Beat, Remark, Seat
from protocol.game import GameEnded, GameStarted, Result
from protocol.llm import COMMENTARY, Completion, Fault, Prompt
from protocol.moments import Moment
from protocol.tick import Situation
from protocol.trust import Standings, Subject

LOOK_EVERY = loops(2)
PAUSE_BETWEEN_REMARKS = loops(4)
PATIENCE = loops(8)
LIMIT_S = {Seat.CASTER: 4, Seat.NARRATOR: 10}
REMEMBERED = 4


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
        seed: int = 0,
    ) -> None:
        self._panel = Panel(personas, model.id_for(COMMENTARY) if model else None, seed)
        self._calls = Calls[tuple[Subject, Remark]](model) if model else None
        self._players = players
        self._queue = NewsQueue[Cue](tuple(Beat), PATIENCE)
        self._narrator = Narrator()
        self._history = GameHistory()
        self._serial = count(1)
        self._said: deque[str] = deque(maxlen=REMEMBERED)
        self._game: tuple[GameStarted, Caster] | None = None
        self._now: Situation | None = None
        self._next_look = 0

    def receive(
        self,
        message: GameStarted | Situation | Moment | Standings | Completion | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._game = message, Caster(message.map)
            case Standings():
                self._panel.standings = message.standings
            case Completion():
                self._on_reply(message, ctx)
            case Situation() if self._game:
                self._now = message
                self._look(*self._game, message, ctx)
            case Moment() if self._game and self._now:
                self._note(*self._game, message, self._now)
            case GameEnded() if self._game and self._now:
                self._sign_off(self._game[0], message, self._now, ctx)

    def _look(self, start: GameStarted, caster: Caster, now: Situation, ctx: Context) -> None:
        if self._next_look == 0 and now.loop < PATIENCE:
            opening = Cue(Beat.START, now.loop, {"map": start.map.name})
            self._queue.note(self._in_context(opening, start, now))
        if now.loop >= self._next_look:
            for news in caster.other_half(now, self._sides(start, now)):
                if self._next_look:  # What is there at first sight is no news.
                    self._queue.note(self._in_context(news, start, now))
            self._next_look = now.loop + LOOK_EVERY
        if (self._calls and self._calls.in_flight) or now.loop < self._queue.free_at:
            return
        cue = self._queue.take(now.loop)
        if cue is None and (story := self._narrator.cue(now, self._sides(start, now))):
            cue = self._in_context(story, start, now)
        if cue:
            self._queue.free_at = now.loop + PAUSE_BETWEEN_REMARKS
            self._speak(cue, start, now, ctx)

    def _note(self, start: GameStarted, caster: Caster, moment: Moment, now: Situation) -> None:
        self._history.add(moment)
        self._narrator.note(moment)
        if cue := caster.of_moment(moment, now, self._sides(start, now)):
            self._queue.note(self._in_context(cue, start, now))

    def _speak(self, cue: Cue, start: GameStarted, now: Situation, ctx: Context) -> None:
        if (speaker := self._panel.speaker(cue.kind)) is None:
            return
        (subject, persona), sides = speaker, self._sides(start, now)
        remark = Remark(
            id=f"remark-{next(self._serial)}",
            loop=cue.loop,
            seat=persona.seat,
            persona=persona.name,
            source=RULES,
            beat=cue.kind,
            text=self._panel.line(persona, cue, sides),
            summary=cue.summary,
            game=now.game,
        )
        if self._calls is None:
            self._say(remark, ctx)
            return
        limit_s = LIMIT_S[persona.seat]
        system, text = system_prompt(persona), cue_prompt(cue, sides, self._said, limit_s)
        prompt = Prompt(remark.id, COMMENTARY, COMMENTARY, system, text, game=now.game)
        self._calls.ask(prompt, (subject, remark), ctx, limit_s=limit_s)

    def _on_reply(self, reply: Completion, ctx: Context) -> None:
        if not (self._calls and (call := self._calls.end(reply.id, ctx))):
            return
        subject, remark = call.about
        if reply.fault is not Fault.UNUSABLE:  # Speed is all that a persona is scored on.
            score_latency(subject, reply.fault, ctx, game=reply.game)
        if not reply.fault and (text := read_reply(reply.text)):
            remark = replace(remark, text=text, source=self._calls.model.name)
        self._say(remark, ctx)

    def _sign_off(self, start: GameStarted, end: GameEnded, now: Situation, ctx: Context) -> None:
        for _, draft in self._calls.abandon(ctx) if self._calls else ():
            self._say(draft, ctx)
        self._game = self._calls = None  # The gateway closes with the game.
        cue = Cue(Beat.NO_RESULT, end.loop)
        if end.result in (Result.VICTORY, Result.DEFEAT):
            facts = self._sides(start, now).ranked(we_won=end.result is Result.VICTORY)
            cue = Cue(Beat.RESULT, end.loop, facts)
        self._speak(self._in_context(cue, start, now), start, now, ctx)

    def _in_context(self, cue: Cue, start: GameStarted, now: Situation) -> Cue:
        return cue._replace(loop=now.loop, summary=summarise(start, now, self._history))

    def _say(self, remark: Remark, ctx: Context) -> None:
        self._said.append(remark.text)
        ctx.send(remark)

    def _sides(self, start: GameStarted, now: Situation) -> Sides:
        return sides_of(start.race, now.intel.enemy_race, self._players)
