"""Equality of every enum on the public face never raises, and agrees with hashing."""

import pickle
from enum import Enum

import pytest

from cabinet import Direction, Phase, Switch, board, explain

FACE = [getattr(module, name) for module in (board, explain) for name in module.__all__]
ENUMS = list(dict.fromkeys(e for e in FACE if isinstance(e, type) and issubclass(e, Enum)))
MEMBERS = [member for enum in ENUMS for member in enum.__members__.values()]
NAMES = [member.name for member in MEMBERS]
OTHERS = [
    *MEMBERS,
    *(spell(name) for name in NAMES for spell in (str, str.lower, str.title)),
    *("get ready", "", "none", b"up", None, 1.0, (0, -1), *range(-1, 257)),
]


@pytest.mark.parametrize("enum", ENUMS, ids=lambda enum: enum.__name__)
def test_a_member_is_in_a_list_exactly_when_it_is_in_the_set(enum):
    for member in enum.__members__.values():
        assert pickle.loads(pickle.dumps(member)) is member
        for other in OTHERS:
            answers = {member == other, other == member, member in [other], member in {other}}
            assert answers == {not member != other}, (member, other)  # noqa: SIM202


def test_a_member_equals_its_name_in_lower_case_only():
    assert Direction.UP in ["none", "up"] and Phase.GET_READY == "get_ready"
    assert Direction.UP not in ["UP", "Up", Switch.UP, Direction.UP.value]
    assert Switch.UP != "up"


def test_the_opposite_direction_undoes_a_step():
    assert all(way.opposite.delta == (-way.delta[0], -way.delta[1]) for way in Direction)
