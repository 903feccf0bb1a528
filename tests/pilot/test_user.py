"""Users' own pilots. Each test writes the pilot whose answers it expects."""

import pickle
import sys

import pytest

from cabinet import Game, Switch
from cabinet.pilot import PILOT_HELP, PILOTS, PilotError, check_pilot, make_pilot
from cabinet.processes import ordered_map

MINE = """
import sys
from cabinet import Direction, Switch

NUMBER = 3

def function(board):
    return Switch.UP

def with_options(b, depth=3):
    return 4

class Plain:
    plan = [[1, 4]]

    def __call__(self, board):
        return Switch.UP

class Seeded:
    def __init__(self, seed, budget=1):
        self.plan = [(seed, budget)]

    def __call__(self, board):
        return Switch.UP

    @classmethod
    def make(cls, depth=3, **others):
        return cls(depth)

instance = Plain()

def factory(seed=0):
    return function

def meddler(board):
    board.step()
    return Switch.UP

def divides(board):
    return Switch.LEFT if board.frame < 400 else 1 / 0

def exits(board):
    sys.exit()

def forgets(board):
    pass

def heads(board):
    return Direction.UP

def names(board):
    return "Up"

def misnames(board):
    return "north"

def skips(board):
    return Switch.SKIP

def hollow():
    return NUMBER

class Scribbler(Plain):
    plan = "left"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [place for place in sys.path if place])
    yield tmp_path
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(
    "name", ["function", "with_options", "Plain", "Seeded", "Seeded.make", "instance", "factory"]
)
def test_a_function_a_class_an_instance_and_a_factory_all_load(name):
    assert make_pilot(f"mine:{name}")(Game.start().board) is Switch.UP


def test_a_class_is_given_the_seed_and_budget_that_it_asks_for_and_its_plan_is_passed_on():
    for budget, plan in ((None, ((7, 1),)), (9, ((7, 9),))):
        pilot = make_pilot("mine.py:Seeded", 7, budget)
        pilot(Game.start().board)
        assert pilot.plan == plan


def test_a_pilot_that_steps_its_board_leaves_the_game_alone():
    board = Game.start().board
    before = board.key()
    make_pilot("mine:meddler")(board)
    assert board.key() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("yours:pilot", "no module 'yours' is in this folder or installed"),
        ("mine.part:pilot", "no module 'mine.part'"),
        ("mine:pilot", "mine.py has no 'pilot'"),
        ("mine:NUMBER", "is not a function or a class"),
        ("mine", "your own as module:name"),
        *((name, "is not module:name") for name in ("mine:", ":f", "../mine:f", "mine:a:b")),
    ],
)
def test_a_pilot_that_cannot_be_found_gets_one_line(name, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        check_pilot(name)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "cause"), [("import no_such_library", "no_such_library"), ("def f(:", "SyntaxError")]
)
def test_a_module_that_fails_to_import_shows_its_own_traceback(folder, source, cause):
    (folder / "broken.py").write_text(source)
    with pytest.raises(PilotError, match=cause) as failure:
        check_pilot("broken:f")
    assert str(failure.value).count("File ") == 1
    assert 'broken.py", line 1' in str(failure.value)


def test_a_pilot_that_raises_gives_its_own_traceback_and_the_frame_even_after_pickling():
    game, pilot = Game.start(), make_pilot("mine:divides")
    with pytest.raises(PilotError) as failure:
        while True:
            game.step(pilot(game.board))
    failure.value.replay = game.replay
    error = pickle.loads(pickle.dumps(failure.value))
    lines = str(error).splitlines()
    assert lines[0].startswith("Traceback") and "mine.py" in lines[1]
    assert lines[-2:] == [
        "ZeroDivisionError: division by zero",
        "The pilot mine:divides failed on frame 400.",
    ]
    assert error.frame == len(error.replay) == 400


@pytest.mark.parametrize("name", ["heads", "names"])
def test_a_pilot_may_return_a_direction_or_its_name(name):
    assert make_pilot(f"mine:{name}")(Game.start().board) is Switch.UP


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("exits", "SystemExit"),
        ("forgets", "not None"),
        ("misnames", "not 'north'"),
        ("skips", "not <Switch.SKIP"),
        ("hollow", "it made 3"),
        ("Scribbler", "not 'left'"),
    ],
)
def test_any_other_misbehaviour_is_a_pilot_error_that_says_what_it_was(name, cause):
    with pytest.raises(PilotError, match=cause):
        make_pilot(f"mine:{name}")(Game.start().board)


def test_once_checked_a_pilot_loads_in_another_directory_and_in_a_worker(folder, monkeypatch):
    assert check_pilot(" mine:function ") == "mine:function"
    (folder / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert make_pilot("mine:function")(Game.start().board) is Switch.UP
    assert str(folder / "elsewhere") not in sys.path
    (pilot,) = ordered_map(make_pilot, ["mine:function"], 2)
    assert pilot.name == "mine:function"


def test_built_in_names_may_be_in_capitals_and_each_has_a_line_of_help():
    assert check_pilot("Greedy") == "greedy"
    assert tuple(PILOT_HELP) == PILOTS[::-1]
