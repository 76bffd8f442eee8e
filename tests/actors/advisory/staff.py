"""Advisor files, written as their YAML would be."""

import msgspec

from actors.config.advisors import AdvisorFile

HOLD = {"then": {"stance": "hold"}, "why": "Wait."}


def advisor(name="sage", role="strategic", *, risk="measured", rules=(HOLD,), **fields):
    disposition = {"risk": risk, "rule_following": "strict"}
    written = {"name": name, "role": role, "disposition": disposition, "persona": "Be wise."}
    return msgspec.convert(written | {"rules": rules} | fields, AdvisorFile)
