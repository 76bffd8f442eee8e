"""Classifying a build without an LLM: by the playbook's tells, then by the trained classifier."""

from typing import NamedTuple

from actors.opponent.classifier_models import ClassifierModels, model_name
from actors.opponent.features import features
from actors.opponent.observed_build import ObservedBuild, PhaseWindow
from actors.opponent.playbook import Archetype
from actors.opponent.signs import Pattern
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase
from protocol.playbook import CONFIDENT, Read, Tier, Transition

RULES_ACCEPT = 0.7
FEWEST_CLUES = {Phase.OPENING: 2, Phase.MID_GAME: 5, Phase.LATE_GAME: 5}
HANDOVER = loops(60)  # The last phase's read stands this long, if the new one shows too little.
ON_ANOTHER_CLOCK = CONFIDENT - 0.05  # The most that timings can earn where they do not carry over.


class Guess(NamedTuple):
    archetype: Archetype
    confidence: float
    tier: Tier
    because: str = ""


class Cascade:
    """Reads a player of `race` for their opponent, who plays `against`."""

    def __init__(
        self, classifiers: ClassifierModels, race: Race, against: Race, *, usual_clock: bool = True
    ) -> None:
        self._classifiers = classifiers
        self._race = race
        self._against = against
        self._clock_cap = 1 if usual_clock else ON_ANOTHER_CLOCK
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
        window = PhaseWindow.ending(loop)
        guess = self.by_rules(observed, window)
        if guess is None or guess.confidence < RULES_ACCEPT:
            guess = self.by_classifier(observed, window)
        if guess:
            return self.explain(guess)
        just_begun = window.start > 0 and loop - window.start <= HANDOVER
        return self.read(observed, window.start) if just_begun else Read(phase=window.phase)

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
        # The user may have taken an archetype out since the model was trained.
        archetype = self._classifiers.playbook.get(layout.archetypes[odds.argmax()])
        confidence = min(float(odds.max()), self._clock_cap)
        return Guess(archetype, confidence, Tier.ONNX) if archetype else None

    def explain(self, guess: Guess) -> Read:
        archetype = guess.archetype
        answer = archetype.counters[self._against]
        return Read(
            archetype=archetype.name,
            title=archetype.title,
            confidence=round(guess.confidence, 3),
            tier=guess.tier,
            phase=archetype.phase,
            style=archetype.style,
            because=guess.because,
            response=answer.say,
            counter=answer.directive,
            next=self._next(archetype),
        )

    def _guess_from(self, tell: Pattern, archetype: Archetype) -> Guess:
        measured = self._classifiers.figures(archetype.name).confidence(tell.text, self._against)
        confidence = measured if tell.timeless else min(measured, self._clock_cap)
        return Guess(archetype, confidence, Tier.RULES, tell.text)

    def _next(self, archetype: Archetype) -> Transition | None:
        """What followed most often in this match-up, or else what the playbook lists first."""
        playbook = self._classifiers.playbook
        odds = self._classifiers.figures(archetype.name).transitions(self._against)
        for name in (*odds, *archetype.transitions):
            if name in playbook and name != archetype.name:
                return Transition(name, playbook[name].title, odds.get(name))
        return None
