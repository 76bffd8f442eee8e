from msgspec.structs import replace

from actors.testing import snapshot, unit
from protocol.catalogue import Category


def test_changing_an_answer_changes_nothing_for_the_next_to_ask():
    now = snapshot(own=[unit("NEXUS"), unit("ZEALOT")])
    for ask in (lambda: now.ours(Category.ARMY), now.structures, now.tech, now.started):
        ask().clear()
        assert ask()


def test_a_changed_snapshot_is_counted_afresh():
    now = snapshot(own=[unit("ZEALOT")])
    assert (now.army_supply, now.started()) == (2, {"ZEALOT": 1})
    later = replace(now, own=(unit("IMMORTAL"), unit("ZEALOT", hallucination=True)))
    assert (later.army_supply, later.started()) == (4, {"IMMORTAL": 1})
