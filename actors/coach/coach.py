"""The coach: its rules find what matters now, and the game's one voice says it."""

from collections.abc import Callable, Sequence
from random import Random

from actors.analysis.history import GameHistory
from actors.analysis.summary import summarise
from actors.coach.agenda import Agenda
from actors.coach.build_practice import BuildPractice
from actors.coach.needs import Need, window_for
from actors.coach.position import Position
from actors.coach.prompt import BadReplyError, CoachLine, question, read_reply, system_prompt
from actors.coach.schema import VoiceFile
from actors.coach.voices import choose_voice, subject_of, word
from actors.llm.calls import Calls
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.latency import score_latency
from protocol.builds import Build, BuildEnded
from protocol.clock import loops
from protocol.coaching import CoachCommand, Predicate, Resolution, Topic, Urgency, VoiceChosen
from protocol.consultation import Waiting
from protocol.game import GameEnded, GameStarted
from protocol.llm import COACH, Completion, Prompt
from protocol.message import Notice
from protocol.moments import Moment
from protocol.tick import Situation
from protocol.trust import Standing, Standings

LIMIT_S = {Urgency.CRISIS: 2, Urgency.STRATEGIC: 8, Urgency.ECONOMIC: 6}
OPEN_QUESTION_AFTER = loops(120)  # Of silence, when there is a model to ask.

# Whether anyone would see advice given at this loop, with this predicate and window.
WillBeSeen = Callable[[int, Predicate | None, int], bool]


class Coach:
    """One call is in flight at most: about a need, or about None for an open question."""

    def __init__(
        self,
        voices: Sequence[VoiceFile],
        model: Model | None = None,
        *,
        seed: int = 0,
        will_be_seen: WillBeSeen | None = None,
        practising: Build | None = None,
    ) -> None:
        self._voices = voices
        self._voice = voices[0]
        self._model_id = model.id_for(COACH) if model else None
        self._calls = Calls[Need | None](model) if model else None
        self._will_be_seen = will_be_seen
        self._random = Random(f"{COACH} {seed}")
        self._standings: tuple[Standing, ...] = ()
        self._start: GameStarted | None = None
        self._position: Position | None = None
        self._needs: list[Need] = []
        self._agenda = Agenda()
        self._practice = BuildPractice(practising) if practising else None
        self._history = GameHistory()
        self._asked_at = 0
        self._objections: set[str] = set()

    def receive(
        self,
        message: GameStarted | Standings | Situation | Moment | Completion | Resolution | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._start = message
            case Standings():
                self._standings = message.standings
            case Moment():
                self._history.add(message)
            case Resolution():
                self._agenda.ended(message)
                if self._practice:
                    self._practice.ended(message)
            case Situation() if self._start:
                if self._position is None:
                    self._choose_voice(message.game, ctx)
                self._position = Position(self._start, message)
                self._consider(self._position, ctx)
            case Completion() if self._calls and self._position:
                if call := self._calls.end(message.id, ctx):
                    self._on_reply(message, call.about, self._position, ctx)
                    ctx.send(Waiting(0, by=COACH, game=message.game))
            case GameEnded():
                self._start = self._calls = None  # The gateway closes with the game.

    def _choose_voice(self, game: str, ctx: Context) -> None:
        self._voice, why = choose_voice(self._voices, self._model_id, self._standings, self._random)
        ctx.send(VoiceChosen(self._voice.name, why, game=game))

    def _consider(self, position: Position, ctx: Context) -> None:
        self._needs = self._agenda.review(position)
        if self._practice:
            self._practise(self._practice, position, ctx)
        need = next((n for n in self._needs if self._agenda.allows(n, position.loop)), None)
        if (calls := self._calls) is None or not self._is_worth_a_call(need, position):
            if need:
                self._from_rules(need, position, ctx)
        elif need:
            if all(not asked or need.urgency.outranks(asked.urgency) for asked in calls.in_flight):
                calls.abandon(ctx)
                self._ask(calls, need, position, ctx)
        elif not (calls.in_flight or self._needs or self._practice):
            quiet = position.loop - max(self._asked_at, self._agenda.quiet_since())
            if quiet >= OPEN_QUESTION_AFTER:
                self._ask(calls, None, position, ctx)

    def _practise(self, practice: BuildPractice, position: Position, ctx: Context) -> None:
        """A build's calls cannot wait for a model, or for their turn on the agenda."""
        if call := practice.see(position, self._needs):
            text = f"{call.order[0].upper()}{call.order[1:]}. {call.fact}"
            self._say(CoachLine(text, call.domain, call.predicate), call, None, position, ctx)
        self._needs = [need for need in self._needs if practice.permits(need, position)]
        if practice.is_over:
            self._practice, game = None, position.state.game
            ctx.send(BuildEnded(position.loop, practice.farewell(), game=game))

    def _is_worth_a_call(self, need: Need | None, position: Position) -> bool:
        if self._will_be_seen is None:
            return True
        predicate = need.predicate if need else None
        return self._will_be_seen(position.loop, predicate, window_for(predicate, position))

    def _ask(
        self, calls: Calls[Need | None], need: Need | None, position: Position, ctx: Context
    ) -> None:
        """Past the urgency's limit the rules speak instead, and the reply is dropped."""
        self._asked_at, game = position.loop, position.state.game
        system = system_prompt(self._voice, position.race)
        summary = summarise(position.start, position.situation, self._history)
        limit_s = LIMIT_S[need.urgency if need else Urgency.STRATEGIC]
        text = question(summary, need, position, limit_s)
        urgent = bool(need and need.urgency is Urgency.CRISIS)
        prompt = Prompt(f"ask-{position.loop}", COACH, COACH, system, text, urgent, game=game)
        ctx.send(Waiting(1, by=COACH, game=game))
        calls.ask(prompt, need, ctx, limit_s=limit_s)

    def _on_reply(
        self, reply: Completion, asked: Need | None, position: Position, ctx: Context
    ) -> None:
        score_latency(subject_of(self._voice, self._model_id), reply.fault, ctx, game=reply.game)
        need = next((n for n in self._needs if asked and n.topic is asked.topic), None)
        if asked and not need:
            return  # The player saw to it while the model thought.
        try:
            line = None if reply.fault else read_reply(reply.text, asked, position)
        except BadReplyError as error:
            line = None
            if str(error) not in self._objections:
                self._objections.add(str(error))
                ctx.send(Notice(f"The model's advice was held back: {error}."))
        if line:
            self._say(line, asked, self._model_id, position, ctx)
        elif need:
            self._from_rules(need, position, ctx)

    def _from_rules(self, need: Need, position: Position, ctx: Context) -> None:
        text = word(need, self._voice, self._agenda.mentions[need.topic])
        self._say(CoachLine(text, need.domain, need.predicate), need, None, position, ctx)

    def _say(
        self,
        line: CoachLine,
        need: Need | None,
        model_id: str | None,
        position: Position,
        ctx: Context,
    ) -> None:
        topic = need.topic if need else Topic.OPEN
        command = CoachCommand(
            id=f"{topic}-{position.loop}",
            voice=subject_of(self._voice, model_id),
            loop=position.loop,
            urgency=need.urgency if need else Urgency.ECONOMIC,
            domain=line.domain,
            topic=topic,
            text=line.text,
            predicate=line.predicate,
            window=window_for(line.predicate, position),
            about_enemy=model_id is not None or bool(need and need.about_enemy),
            facts=need.fact.facts if need else (),
            game=position.state.game,
        )
        if topic is not Topic.BUILD:
            self._agenda.said(command)
        ctx.send(command)
