"""`cabinet web --engine`, on a made-up engine. Expected values follow from docs/guide/web.md."""

import pytest

from cabinet.cli import main
from cabinet.web.engine import read_engine
from tests.web.browser import publish

LOADER = b"""const PYODIDE_URL = "https://cdn.example/pyodide/v314.0.4/full/pyodide.js";
const PYXEL_WHEEL_PATH = "pyxel-2.9.9-wasm32.whl";
"""
PLAIN = (
    "pyxel-2.9.9-wasm32.whl",
    "pyxel.css",
    "import_hook.py",
    "images/pyxel_icon_64x64.ico",
    "images/pyxel_logo_76x32.png",
    "images/click_to_start_114x14.png",
    "images/touch_to_start_114x14.png",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/python_stdlib.zip",
    "pyodide/pyodide-lock.json",
)
NEEDED = {
    "pyxel.js": LOADER,
    "pyodide/pyodide.js": b'version = "314.0.4"; import(`${base}pyodide.asm.mjs`)',
    **{name: name.encode() for name in PLAIN},
}


@pytest.fixture
def folder(tmp_path):
    return publish(NEEDED | {"LICENSE": b"MIT", "examples/big.zip": b"not needed"}, tmp_path / "in")


def refusal(folder, capsys):
    site = folder.with_name("site")
    assert main(["web", "--engine", str(folder), "-o", str(site)]) == 2
    assert not site.exists()
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_the_site_holds_what_the_engine_needs_and_names_no_other_host(folder, tmp_path):
    site = tmp_path / "site"
    assert main(["web", "--engine", str(folder), "-o", str(site)]) == 0
    (copy,) = site.glob("engine-*")
    copied = {file.name for file in copy.rglob("*") if file.is_file()}
    assert copied == {
        "LICENSE",
        *(name.rpartition("/")[2].replace(".mjs", ".js") for name in NEEDED),
    }
    pyodide = f"{copy.name}/pyodide/v314.0.4/pyodide.js"
    assert (site / pyodide).is_file()
    assert f'PYODIDE_URL = "{pyodide}";' in (copy / "pyxel.js").read_text()
    page = (site / "index.html").read_text("utf-8")
    assert f'"{copy.name}/pyxel.js"' in page
    assert "://" not in page


def test_another_engine_gets_another_address(folder):
    before = read_engine(folder).runtime
    (folder / "pyodide" / "python_stdlib.zip").write_bytes(b"mended")
    assert read_engine(folder).runtime != before


@pytest.mark.parametrize("name", NEEDED)
def test_a_missing_file_is_named_in_one_line(folder, capsys, name):
    (folder / name).unlink()
    line = refusal(folder, capsys)
    assert line == f"{folder / name}: the engine needs this file, and it is missing"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pyxel.js", b"<html>404</html>", "it is not Pyxel's loader, as of version 2.9.9"),
        ("pyxel.css", b"", "the file is empty"),
        (
            "pyodide/pyodide.js",
            b'"0.29.3" pyodide.asm.js',
            "it is not Pyodide 314.0.4, which Pyxel needs",
        ),
    ],
)
def test_a_wrong_file_is_named_in_one_line(folder, capsys, name, content, cause):
    (folder / name).write_bytes(content)
    assert refusal(folder, capsys) == f"{folder / name}: {cause}"


def test_a_folder_that_is_not_there_is_named(tmp_path, capsys):
    assert refusal(tmp_path / "wasm", capsys) == f"{tmp_path / 'wasm'}: there is no such folder"
