"""Whatever a client sends, it gets an answer, and the simulator is never at fault."""

import os

import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import UNITS
from sc2sim.abilities.commands import abilities
from tests.sc2sim.api.wire import beside, running_server

EFFORT = int(os.environ.get("WARROOM_FUZZ_EFFORT", "1"))
fuzz = settings(
    max_examples=6 * EFFORT,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
SCALARS = {
    Field.CPPTYPE_BOOL: st.booleans(),
    Field.CPPTYPE_FLOAT: st.floats(0, 200, width=32) | st.floats(width=32),
    Field.CPPTYPE_INT32: st.integers(0, 3) | st.integers(-(2**31), 2**31 - 1),
    Field.CPPTYPE_UINT32: st.integers(0, 100) | st.integers(0, 2**32 - 1),
    Field.CPPTYPE_UINT64: st.integers(0, 300) | st.integers(0, 2**64 - 1),
    Field.CPPTYPE_STRING: st.text(max_size=8),
}


def values(field):
    """Anything that the protocol's own description of a field allows."""
    if field.message_type:
        fields = {each.name: values(each) for each in field.message_type.fields}
        one = st.fixed_dictionaries({}, optional=fields)
    elif field.enum_type:
        one = st.sampled_from(sorted(field.enum_type.values_by_number))
    else:
        one = st.binary(max_size=8) if field.type == Field.TYPE_BYTES else SCALARS[field.cpp_type]
    return st.lists(one, max_size=3) if field.is_repeated else one


requests = st.one_of(
    values(field).map(lambda value, name=field.name: api.Request(**{name: value}))
    for field in api.Request.DESCRIPTOR.oneofs_by_name["request"].fields
).map(api.Request.SerializeToString)


@pytest.fixture(scope="module")
def server():
    with running_server(players=1, max_minutes=0.5, fast=True) as server:
        yield server


def assert_no_fault(server):
    faults = [each for each in server.news if str(each).startswith("Traceback")]
    server.news.clear()
    assert not faults, faults[0]


@fuzz
@given(st.lists(requests, min_size=10, max_size=20), st.binary(max_size=40))
def test_any_requests_and_then_any_bytes(server, messages, noise):
    bot = server.solo()
    for message in [*messages, noise]:
        request = api.Request.FromString(message) if message is not noise else api.Request()
        if request.HasField("join_game"):
            bot.ask(leave_game={})  # Or else it might rightly wait for ever for a second bot.
        bot.send_bytes(message)
        if bot.receive().status == api.quit:
            break
    server.wait(bot.socket.close())
    assert_no_fault(server)


@fuzz
@given(st.randoms(use_true_random=True), st.sampled_from(["Protoss", "Terran", "Zerg"]))
def test_any_orders_to_any_units_conjured_anywhere(server, random, race):
    bot = server.solo(race)
    mine = next(each for each in bot.look().observation.raw_data.units if each.owner == 1)

    def somewhere():
        reach = random.choice([3, 10, 10, 300])
        return beside(mine, random.uniform(-reach, reach), random.uniform(-reach, reach))

    for cheat in ("all_resources", *random.sample(["tech_tree", "fast_build", "upgrade"], 2)):
        bot.debug(game_state=cheat)
    for kind in random.sample(sorted(set(UNITS) - {"UNKNOWN"}), 25):
        bot.conjure(kind, somewhere(), owner=random.choice([1, 1, 2]))
    known = {kind.id: [each.id for each in abilities()[kind.name]] for kind in UNITS.values()}
    for _ in range(12):
        units, actions = bot.look().observation.raw_data.units, []
        near = [each for each in units if each.display_type == 1]
        for unit in (each for each in units if each.owner == 1 and random.random() < 0.6):
            tag = {"target_unit_tag": random.choice(near).tag}
            order = {
                "ability_id": random.choice(known.get(unit.unit_type) or [1]),
                "unit_tags": [unit.tag],
                "queue_command": random.random() < 0.3,
                **random.choice([{}, tag, {"target_world_space_pos": somewhere()}]),
            }
            actions.append({"action_raw": {"unit_command": order}})
        victim = {"kill_unit": {"tag": [random.choice(near or units).tag]}}
        for request in (
            {"action": {"actions": actions}},
            {"debug": {"debug": [victim]}},
            {"step": {"count": random.randint(1, 90)}},
            {"query": {"abilities": [{"unit_tag": each.tag} for each in near]}},
        ):
            bot.ask(**request)
            assert_no_fault(server)
    server.wait(bot.socket.close())
    assert_no_fault(server)
