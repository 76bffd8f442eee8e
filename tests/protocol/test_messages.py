import pkgutil
from importlib import import_module

import msgspec
import pytest
from msgspec import inspect

import actors.wiring  # noqa: F401 (for the messages that actors keep to themselves)
import protocol
from actors.testing import ENEMY_HOME, situation, started, unit
from protocol.geometry import Point
from protocol.message import GameMessage, Message
from protocol.snapshot import Order
from protocol.strategy import Step, StrategyFile

for module in pkgutil.iter_modules(protocol.__path__):
    import_module(f"protocol.{module.name}")

SCALARS = {
    inspect.BoolType: True,
    inspect.IntType: 7,
    inspect.FloatType: 0.25,
    inspect.StrType: "Ünï\ncode",
    inspect.BytesType: b"\x00\xff",
    inspect.NoneType: None,
    inspect.AnyType: None,
}


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


MESSAGES = [
    each
    for each in descendants(Message)
    if each.__module__.startswith(("protocol.", "actors."))
    and not each.__module__.startswith("actors.runtime.")  # No actor is ever handed one of those.
]


def example(kind, turn):
    """A value with every field filled in. `turn` picks among the members of each union."""
    match kind:
        case inspect.UnionType(types=options):
            return example(options[turn % len(options)], turn)
        case inspect.StructType() if kind.cls is StrategyFile:  # It checks its own names.
            return StrategyFile("robo", (Step(14, "pylon"),), {"zealot": 1}, guard={120: 2})
        case inspect.StructType() | inspect.NamedTupleType():
            return kind.cls(**{field.name: example(field.type, turn) for field in kind.fields})
        case inspect.VarTupleType():
            return (example(kind.item_type, turn),)
        case inspect.TupleType():
            return tuple(example(each, turn) for each in kind.item_types)
        case inspect.DictType():
            return {example(kind.key_type, turn): example(kind.value_type, turn)}
        case inspect.EnumType():
            return list(kind.cls)[turn % len(kind.cls)]
        case inspect.LiteralType():
            return kind.values[0]
    return SCALARS[type(kind)]


def round_trip(message):
    return msgspec.json.decode(msgspec.json.encode(message), type=type(message))


@pytest.mark.parametrize("kind", MESSAGES, ids=lambda kind: kind.__name__)
def test_every_message_is_frozen_tagged_and_survives_json(kind):
    shape = inspect.type_info(kind)

    assert kind.__struct_config__.frozen
    assert shape.tag == kind.__name__
    for turn in range(6):
        message = example(shape, turn)
        assert round_trip(message) == message


def test_no_two_messages_share_a_tag():
    assert len({kind.__name__ for kind in MESSAGES}) == len(MESSAGES) > 20


def test_only_the_hosts_own_reports_belong_to_no_game():
    gameless = {kind.__name__ for kind in MESSAGES if not issubclass(kind, GameMessage)}
    assert gameless == {"Notice", "ActorFailed", "CallEnded", "TurnMissed"}  # Two hold a Prompt.


def test_a_place_is_still_a_place_after_json():
    probe = unit("PROBE", orders=(Order("MOVE", ENEMY_HOME),))

    (order,) = round_trip(situation(own=[probe])).snapshot.own[0].orders

    assert order.target.distance(Point(130.5, 127.5)) == 3
    assert round_trip(started()) == started()
