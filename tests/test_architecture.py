"""The layers import one way, and only the host knows Pyxel."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import cabinet

PACKAGE = Path(cabinet.__file__).parent
LAYERS = (
    ("board",),
    ("formats",),
    ("explain", "game", "mazes", "processes", "render", "replay", "timeline", "trace", "work"),
    ("env", "patterns", "pilot", "puzzles", "review", "study", "testing"),
    ("frontend",),
    ("host",),
    ("art", "grid", "web"),
    ("cli",),
    ("__init__", "__main__"),
)
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


TREES = {module_name(path): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}


def imports(tree):
    """Wherever they stand, so neither a function nor TYPE_CHECKING hides one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in TREES else node.module


IMPORTS = {name: set(imports(tree)) for name, tree in TREES.items()}


def part(module):
    return (*module.split("."), "__init__")[1]


def test_each_layer_imports_only_from_those_before_it():
    upward = [
        (module, imported)
        for module, names in IMPORTS.items()
        for imported in names & TREES.keys()
        if DEPTH[part(imported)] > DEPTH[part(module)]
    ]
    assert upward == []


def test_there_is_no_import_cycle():
    graph = {module: names & TREES.keys() for module, names in IMPORTS.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == TREES.keys()


def test_the_board_imports_only_itself_and_the_standard_library():
    names = {name for module in IMPORTS if part(module) == "board" for name in IMPORTS[module]}
    assert {name.partition(".")[0] for name in names} - {"cabinet"} <= sys.stdlib_module_names


def imported_by(package):
    return {name for module in IMPORTS if module.startswith(package) for name in IMPORTS[module]}


@pytest.mark.slow
def test_the_board_has_one_face():
    outside = [module for module in TREES if part(module) != "board"]
    assert [m for m in outside if any(n.startswith("cabinet.board.") for n in IMPORTS[m])] == []
    assert [m for m in outside if "state_of" in ast.unparse(TREES[m])] == []


FRONTEND_LAYERS = (
    ("__init__", "input", "options", "pacing"),
    ("ui",),
    ("saves",),
    ("arcade", "context", "launch", "xray"),
    ("play",),
    ("coach", "games", "practice", "review", "settings"),
    ("lessons", "puzzles"),
    ("app", "kiosk", "start"),
)


def test_inside_the_frontend_too_each_layer_imports_only_from_those_before_it():
    depth = {name: depth for depth, names in enumerate(FRONTEND_LAYERS) for name in names}
    inside = {m: depth[(*m.split("."), "__init__")[2]] for m in TREES if part(m) == "frontend"}
    upward = [(m, n) for m in inside for n in IMPORTS[m] & inside.keys() if inside[n] > inside[m]]
    assert upward == []


def test_a_class_name_means_one_thing():
    names = Counter(
        node.name
        for tree in TREES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.slow
def test_a_game_loads_no_tool():
    script = (
        "import os, pathlib, sys; from tests.rig import Cabinet; "
        "Cabinet(pathlib.Path(os.environ['CABINET_HOME']), lives=1).play().lose().draw(); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True)
    tools = "coach|env|games|lessons|mazes|patterns|pilot|practice|puzzles|review|settings|study"
    assert re.findall(rf"cabinet(?:\.frontend)?\.(?:{tools})\b\S*", loaded) == []


@pytest.mark.slow
def test_in_the_frontend_only_saves_writes_or_deletes():
    writes = {"write_atomic", "replacing", "write_text", "write_bytes", "unlink", "rename", "open"}
    writers = {
        module
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if part(module) == "frontend" and isinstance(node, ast.Call)
        if getattr(node.func, "id", None) in writes
        or getattr(node.func, "attr", None) in writes - {"open"}
    }
    assert {module.split(".")[2] for module in writers} == {"saves"}


@pytest.mark.slow
def test_a_tile_is_defined_once():
    definitions = [
        module
        for module, tree in TREES.items()
        for node in tree.body
        if re.match(r"(class )?Tile\b", ast.unparse(node))
    ]
    assert len(definitions) == 1


def test_only_the_host_the_art_and_the_web_import_pyxel():
    assert {part(module) for module in IMPORTS if "pyxel" in IMPORTS[module]} == {
        "art",
        "host",
        "web",
    }


def test_the_host_knows_no_screen():
    screens = [n for n in imported_by("cabinet.host") if re.match(r"cabinet\.frontend\.\w+\.", n)]
    assert {name.split(".")[2] for name in screens} <= {"input", "saves", "ui", "xray"}


@pytest.mark.parametrize(
    "script",
    [
        "from cabinet import *; Game.start()",
        "import cabinet.cli; cabinet.cli.main(['-h'])",
        "import cabinet.frontend.start",
    ],
)
def test_the_library_the_command_line_and_the_frontend_load_no_other_package(script):
    check = f"{script}; import sys; sys.exit(bool({{'pyxel', 'PIL'}} & {{*sys.modules}}))"
    done = subprocess.run([sys.executable, "-c", check], cwd=PACKAGE.parent, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
