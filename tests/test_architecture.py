"""Imports point inwards."""

import ast
import subprocess
import sys
from pathlib import Path

import cabinet

PACKAGE = Path(cabinet.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_the_board_imports_only_itself_and_the_standard_library():
    names = {name for path in (PACKAGE / "board").rglob("*.py") for name in imports(path)}
    outside = {name for name in names if not name.startswith("cabinet.board")}
    assert {name.partition(".")[0] for name in outside} <= sys.stdlib_module_names


def test_only_the_host_the_art_and_the_web_import_pyxel():
    users = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        if any(name.partition(".")[0] == "pyxel" for name in imports(path))
    }
    assert "host" in users
    assert users <= {"host", "art", "web"}


def test_importing_cabinet_or_its_command_line_never_imports_pyxel():
    script = "import sys, cabinet.cli; cabinet.cli.main(['-h']); sys.exit('pyxel' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=PACKAGE.parent, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
