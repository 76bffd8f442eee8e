"""The overview between events: the phase, who leads in the fighting, and one detail."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.analysis.moments import next_phase
from actors.commentary.cues import Cue, Scene
from actors.commentary.records import ARMY, GROUND_DEFENCE, HALLS, PlayerRecord
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import EVERYTHING, Bases, Figure, Observed, Sentence, Side, say
from protocol.moments import Phase
from protocol.wording import counted

SOONEST, LATEST = loops(60), loops(150)
REAL_FIGHTING = 500  # In losses of both sides together.
HEAVY_FIGHTING = 1500
CLEAR_LEAD = 0.15  # Of those losses.
ALWAYS_A_LEAD = 1000
REAL_ARMY = 1000
FORTRESS = 6
LATELY = "Since {ours.time}, {home} has lost {ours.worth} in resources, {away} {theirs.worth}."


class Detail(NamedTuple):
    topic: str
    interest: float
    sentence: Sentence


class Narrator:
    def __init__(self) -> None:
        self._spoke = 0
        self._phase = Phase.OPENING
        self._leader: Side | None = None
        self._topic = ""

    def cue(self, scene: Scene) -> Cue | None:
        """After heavy fighting or on a new phase, and otherwise only to end a long silence."""
        loop, waited = scene.loop, scene.loop - self._spoke
        if waited < SOONEST:
            return None
        halls, supply = scene.ours.had(HALLS, loop), scene.ours.figure("supply_used", loop)
        phase = next_phase(self._phase, loop, halls.count, supply.value)
        lately = [each.lost(EVERYTHING, self._spoke, loop) for each in scene.players]
        cost = sum(each.value for each in lately)
        if waited < LATEST and cost < HEAVY_FIGHTING and phase is self._phase:
            return None
        story = LATELY if cost >= REAL_FIGHTING else "Little has been lost since {ours.time}."
        ours, theirs = (each.lost(EVERYTHING, 0, loop) for each in scene.players)
        lighter, heavier = sorted((ours, theirs), key=lambda lost: lost.value)
        margin = heavier.value - lighter.value
        beat = self._standing(ours.value + theirs.value, margin, lighter.side)
        if phase is not self._phase and beat is not Beat.SWING and cost < HEAVY_FIGHTING:
            beat = Beat.NEW_PHASE
        detail = max(_details(scene), key=lambda each: (each.topic != self._topic, each.interest))
        self._spoke, self._phase, self._topic = loop, phase, detail.topic
        return scene.cue(
            beat,
            ours,
            theirs,
            phase=phase.replace("_", " "),
            story=say(story, ours=lately[0], theirs=lately[1], **scene.sides._asdict()),
            detail=detail.sentence,
            leader=scene.name(lighter.side),
            trailer=scene.name(heavier.side),
            margin=say(f"{margin:,}", ours, theirs),
        )

    def _standing(self, losses: int, margin: int, ahead: Side) -> Beat:
        if losses < REAL_FIGHTING:
            return Beat.CALM
        if margin < min(ALWAYS_A_LEAD, max(REAL_FIGHTING, CLEAR_LEAD * losses)):
            return Beat.LEVEL
        led, self._leader = self._leader, ahead
        return Beat.LEAD if led in (None, ahead) else Beat.SWING


def last_word(scene: Scene) -> Sentence:
    """What each player was left with, where that is known."""
    ours, theirs = (_left_with(each, scene) for each in scene.players)
    if scene.theirs.fogged:
        return say("{ours}.", ours=ours)
    return say("{ours}; {theirs}.", ours=ours, theirs=theirs)


def _left_with(player: PlayerRecord, scene: Scene) -> Sentence:
    army = player.had(ARMY, scene.loop)
    return say(
        "{who} has {workers} and {army}",
        who=scene.name(player.side),
        workers=_workers(player.figure("workers", scene.loop)),
        army=say("an army worth {army.worth}" if army.units else "no army", army=army),
    )


def _details(scene: Scene) -> Iterator[Detail]:
    """The further apart the players are in something, the more it is worth telling."""
    loop, names = scene.loop, {**scene.sides._asdict(), "has": _has(scene.theirs)}
    ours, theirs = (each.had(ARMY, loop) for each in scene.players)
    if ours.units and theirs.units:
        text = "{home} has {ours.briefly}; {away} {has} {theirs.briefly}."
        yield Detail("units", 0.2, say(text, ours=ours, theirs=theirs, **names))
    if max(ours.value, theirs.value) >= REAL_ARMY and not scene.theirs.fogged:
        text = "{home}'s army is worth {ours.worth}, and {away}'s {theirs.worth}."
        gap = _gap(ours.value, theirs.value)
        yield Detail("armies", gap, say(text, ours=ours, theirs=theirs, **names))

    economy = "{who} has {workers} and {bases}"
    workers = [each.figure("workers", loop) for each in scene.players]
    home, away = (
        say(
            economy,
            who=scene.name(each.side),
            workers=_workers(count),
            bases=_bases(each.bases(loop)),
        )
        for each, count in zip(scene.players, workers, strict=True)
    )
    if scene.theirs.fogged:
        yield Detail("economy", 0.1, say("{home}.", home=home))
    else:
        gap = 2 * _gap(workers[0].value, workers[1].value)
        yield Detail("economy", gap, say("{home}; {away}.", home=home, away=away))

    for each in scene.players:
        if (defence := each.had(GROUND_DEFENCE, loop)).count >= FORTRESS:
            who, interest = scene.name(each.side), defence.count / 40
            text = "{who} is dug in with {defence}."
            yield Detail("defence", interest, say(text, who=who, defence=defence))


def _workers(figure: Figure | Observed) -> Sentence:
    return say(counted(figure.value, "worker") if figure.value else "no workers", figure)


def _bases(bases: Bases) -> Sentence:
    return say("{bases}" if bases.places else "no base", bases=bases)


def _has(player: PlayerRecord) -> str:
    return "has shown" if player.fogged else "has"


def _gap(one: int, other: int) -> float:
    return abs(one - other) / max(one, other, 1)
