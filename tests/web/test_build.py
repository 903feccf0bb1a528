"""`cabinet web`, and the app that it makes, on real Pyxel. See docs/guide/web.md."""

import ast
import base64
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
import pyxel
import pyxel.cli
import pyxel.utils
from PIL import Image

import cabinet
from cabinet.cli import main
from cabinet.render.atlas import RESOURCES

PACKAGE = Path(cabinet.__file__).parent
STANDARD = sys.stdlib_module_names - {"__future__", "fcntl", "msvcrt"}
"""Less those that are built into Python, on the systems that have them."""


def staged(folder):
    with zipfile.ZipFile(folder / "cabinet.pyxapp") as app:
        return {name.removeprefix("cabinet/"): app.read(name) for name in app.namelist()}


def python(*words, cwd, **variables):
    return subprocess.run(
        [sys.executable, *map(str, words)],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_the_command_keeps_an_old_page_and_touches_nothing_else(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    dist = tmp_path / "dist"
    dist.mkdir()
    for name in ("index.html", "cabinet.html", "CNAME"):
        (dist / name).write_text("mine")
    assert main(["web"]) == 0
    assert Path.cwd() == tmp_path
    assert list(tmp_path.iterdir()) == [dist]
    mine = {path.name for path in dist.iterdir() if path.read_bytes() == b"mine"}
    assert mine == {"index.old-1.html", "cabinet.html", "CNAME"}
    said = capsys.readouterr()
    assert len(said.out.splitlines()) == len(list(dist.glob("[!.]*"))) - len(mine) == 6
    assert said.err.count("\n") == 1
    assert "index.old-1.html" in said.err

    monkeypatch.setattr(time, "localtime", lambda *_: time.gmtime(2e9))
    assert main(["web"]) == 0
    assert capsys.readouterr().err == "", "the same build on another day replaces nothing"


@pytest.mark.slow
def test_a_second_build_replaces_its_own_files_and_keeps_only_one_that_was_edited(tmp_path):
    assert main(["web", "-o", str(tmp_path)]) == 0
    first = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    (tmp_path / "cabinet.webmanifest").write_text("edited")
    assert main(["web", "--lives", "5", "-o", str(tmp_path)]) == 0
    assert (tmp_path / "index.html").read_bytes() != first["index.html"]
    added = {path.name: path.read_text() for path in tmp_path.iterdir() if path.name not in first}
    assert added == {"cabinet.old-1.webmanifest": "edited"}


def test_the_manifest_names_icons_that_are_there_and_no_absolute_address(dist):
    manifest = json.loads((dist / "cabinet.webmanifest").read_text())
    assert (manifest["start_url"], manifest["scope"]) == ("./", "./")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        with Image.open(dist / icon["src"]) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_a_folder_that_cannot_be_made_is_refused_in_one_line(tmp_path, capsys):
    file = tmp_path / "notes"
    file.write_text("mine")
    for folder in (file, file / "site"):
        assert main(["web", "-o", str(folder)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert line.startswith(str(file))
    assert file.read_text() == "mine"


def test_the_page_is_small_and_holds_the_whole_app(dist):
    page = (dist / "index.html").read_text("utf-8")
    assert (dist / "index.html").stat().st_size < 1_000_000
    packed = re.search(r'base64: "([^"]+)"', page)[1]
    assert base64.b64decode(packed) == (dist / "cabinet.pyxapp").read_bytes()


def test_pyxel_knows_the_app_and_its_own_page_loads_the_same_engine(dist, tmp_path):
    app = dist / "cabinet.pyxapp"
    assert pyxel.cli.get_pyxel_app_metadata(str(app)).keys() == {"title", "desc", "license"}
    assert python("-m", "pyxel", "app2html", app, cwd=tmp_path).returncode == 0
    pages = (path.read_text("utf-8") for path in (dist / "index.html", tmp_path / "cabinet.html"))
    ours, pyxels = (re.findall(r"https://[^\"]+", page) for page in pages)
    assert ours == pyxels != []


def imports_of(app):
    """Every module that the app's files import, wherever the statement stands."""
    trees = [ast.parse(source) for name, source in app.items() if name.endswith(".py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {n.module for n in nodes if isinstance(n, ast.ImportFrom) and not n.level}


def test_the_app_holds_all_that_it_imports_and_none_of_the_tools(dist):
    app = staged(dist)
    ours = {name.replace(".", "/") for name in imports_of(app) if name.startswith("cabinet.")}
    assert [name for name in ours if not app.keys() & {f"{name}.py", f"{name}/__init__.py"}] == []
    assert app.keys() >= {"resources.pyxres", "cabinet/pilot/best-game.replay"}
    tools = tuple(f"cabinet/{part}/" for part in ("art", "cli", "env", "study", "testing"))
    assert [name for name in app if name.startswith(tools)] == []


def test_app2exe_finds_every_standard_module_that_the_app_imports(dist):
    found = pyxel.utils.list_imported_modules(str(PACKAGE / "__main__.py"))["system"]
    standard = {name for name in imports_of(staged(dist)) if name.split(".")[0] in STANDARD}
    assert standard - set(found) == set(), "add them to cabinet/web/exe_imports.py"
    assert [name for name in found if name.startswith("cabinet")] == []


def test_an_installed_and_compiled_copy_builds_the_same_app(dist, tmp_path):
    """The copy is laid out as a wheel is, with the resource file inside the package."""
    package = shutil.copytree(PACKAGE, tmp_path / "site" / "cabinet")
    shutil.copy(RESOURCES, package)
    (package / "board" / "play.cpython-311-other.so").write_bytes(b"compiled")
    (package / "board" / "play.pyd").write_bytes(b"compiled")
    done = python("-m", "cabinet", "web", "-o", "a b/é", cwd=tmp_path, PYTHONPATH=package.parent)
    assert done.returncode == 0, done.stderr
    assert staged(tmp_path / "a b" / "é") == staged(dist)
