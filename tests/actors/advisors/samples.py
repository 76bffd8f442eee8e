"""Advisor files, written as their YAML would be."""

import msgspec

from actors.advisors.folder import load_advisor_folder
from actors.advisors.schema import AdvisorFile
from actors.directives.rules import matches

HOLD = {"then": {"stance": "hold"}, "why": "Wait."}


def load_advisors(folder, archetypes=None):
    return load_advisor_folder(folder, archetypes).advisors


def advisor(
    name="sage", role="strategic", *, risk="measured", following="strict", rules=(HOLD,), **fields
):
    disposition = {"risk": risk, "rule_following": following}
    written = {"name": name, "role": role, "disposition": disposition, "persona": "Be wise."}
    return msgspec.convert(written | {"rules": rules} | fields, AdvisorFile)


def first_match(rules, race, features):
    return next(matches(rules, race, features), None)
