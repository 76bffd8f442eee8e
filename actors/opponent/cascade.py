"""Classifying a build without an LLM: by the playbook's tells, then by the trained classifier."""

from typing import NamedTuple

from msgspec.structs import replace

from actors.opponent.archetype_figures import UNMEASURED
from actors.opponent.classifier_models import ClassifierModels, model_name
from actors.opponent.features import features
from actors.opponent.observed_build import ObservedBuild, PhaseWindow
from actors.opponent.playbook import Archetype
from actors.opponent.signs import Pattern
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase
from protocol.pace import USUAL_PACE, USUAL_WORKERS, Pace
from protocol.playbook import Read, Tier, Transition

RULES_ACCEPT = 0.7
FEWEST_CLUES = {Phase.OPENING: 2, Phase.MID_GAME: 5, Phase.LATE_GAME: 5}
HANDOVER = loops(60)  # The last phase's read stands this long, if the new one shows too little.
RESEARCH_UNSEEN = 0.8  # The most for a name that hangs on research, whatever tournaments favoured.


class Guess(NamedTuple):
    archetype: Archetype
    confidence: float
    tier: Tier
    because: str = ""


class Cascade:
    """Reads a player of `race` for their opponent, who plays `against`."""

    def __init__(
        self, classifiers: ClassifierModels, race: Race, against: Race, pace: Pace = USUAL_PACE
    ) -> None:
        self._classifiers = classifiers
        self._race = race
        self._against = against
        self._pace = pace
        self._clock_cap = 1 if pace.is_usual else UNMEASURED  # No such game measured a timing.
        self._layouts = classifiers.manifest.layouts.get(race, {})
        self._tells = {
            phase: [
                (tell, self._guess_from(tell, archetype))
                for archetype in classifiers.playbook.of(race, phase)
                for tell in archetype.tells
            ]
            for phase in Phase
        }

    def read(self, observed: ObservedBuild, loop: int) -> Read:
        """Both are on the game's own clock."""
        return self._read(observed.paced(self._pace), self._pace.usual(loop))

    def _read(self, observed: ObservedBuild, loop: int) -> Read:
        window = PhaseWindow.ending(loop)
        guess = self.by_rules(observed, window)
        if guess is None or guess.confidence < RULES_ACCEPT:
            guess = self.by_classifier(observed, window)
        if guess:
            return self.explain(guess)
        just_begun = window.start > 0 and loop - window.start <= HANDOVER
        return self._read(observed, window.start) if just_begun else Read(phase=window.phase)

    def by_rules(self, observed: ObservedBuild, window: PhaseWindow) -> Guess | None:
        """The first archetype with a tell that is good enough, or else the best tell that fired."""
        best: Guess | None = None
        for tell, guess in self._tells[window.phase]:
            if best and best.confidence >= RULES_ACCEPT and best.archetype is not guess.archetype:
                break
            if (best is None or guess.confidence > best.confidence) and tell.holds(
                observed, window
            ):
                best = guess
        return best

    def by_classifier(self, observed: ObservedBuild, window: PhaseWindow) -> Guess | None:
        layout = self._layouts.get(window.phase)
        if layout is None or observed.telling(window) < FEWEST_CLUES[window.phase]:
            return None
        row = features(observed, window, self._against, layout.kinds)
        model = model_name(self._race, self._against, window.phase)
        odds = self._classifiers.predict(model, row[None])[0]
        # A user's playbook may lack archetypes that the model was trained on.
        playbook = self._classifiers.playbook
        known = [each for each in zip(odds, layout.archetypes, strict=True) if each[1] in playbook]
        if not known:
            return None
        chance, name = max(known)
        return _guess(playbook[name], min(float(chance), self._clock_cap), Tier.ONNX)

    def explain(self, guess: Guess) -> Read:
        read = guess.archetype.read(self._against, guess.confidence, guess.tier, guess.because)
        answer = guess.archetype.counters[self._against]
        strong, weak = self._classifiers.playbook.strong_and_weak(answer)
        return replace(read, strong=strong, weak=weak, next=self._next(guess.archetype))

    def _guess_from(self, tell: Pattern, archetype: Archetype) -> Guess:
        measured = self._classifiers.figures(archetype.name).confidence(tell.text, self._against)
        if tell.timeless or self._pace.is_usual:
            return _guess(archetype, measured, Tier.RULES, tell.text)
        because = f"{tell.text}, on a {USUAL_WORKERS}-worker clock"
        return _guess(archetype, min(measured, self._clock_cap), Tier.RULES, because)

    def _next(self, archetype: Archetype) -> Transition | None:
        """What followed most often in this match-up, or else what the playbook lists first."""
        playbook = self._classifiers.playbook
        odds = self._classifiers.figures(archetype.name).transitions(self._against)
        for name in (*odds, *archetype.transitions):
            if name in playbook and name != archetype.name:
                counter = playbook[name].counters[self._against].directive
                return Transition(name, playbook[name].title, odds.get(name), counter)
        return None


def _guess(archetype: Archetype, confidence: float, tier: Tier, because: str = "") -> Guess:
    most = RESEARCH_UNSEEN if archetype.needs_research else 1
    return Guess(archetype, min(confidence, most), tier, because)
