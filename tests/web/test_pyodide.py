"""The app's modules on the Pyodide that users get, which may be newer than the test engine's.

Expected values are the traces'.
"""

import lzma
import shutil
from pathlib import Path

import pytest

from cabinet.web.engine import read_pyodide
from tests.web.browser import Host, publish

PYODIDE = Path(__file__).with_name("node_modules") / "pyodide"
VERSION = "314.0.4"
GET_IT = f"npm install --no-save --no-package-lock --prefix tests/web pyodide@{VERSION}"
TRACES = Path(__file__).parents[1] / "traces"

pytestmark = pytest.mark.skipif(not PYODIDE.is_dir(), reason=f"Pyodide is missing: {GET_IT}")

START = """async () => {
    const script = Object.assign(document.createElement("script"), { src: "pyodide/pyodide.js" });
    await new Promise((onload) => document.head.append(Object.assign(script, { onload })));
    window.pyodide = await loadPyodide();
    const app = await (await fetch("cabinet.pyxapp")).arrayBuffer();
    pyodide.unpackArchive(app, "zip", { extractDir: "cabinet.pyxapp" });
    pyodide.runPython("import sys; sys.path.insert(0, 'cabinet.pyxapp/cabinet')");
}"""
IMPORT_ALL = """
import importlib, pkgutil, cabinet
lacking = set()
for module in pkgutil.walk_packages(cabinet.__path__, "cabinet."):
    try:
        importlib.import_module(module.name)
    except ModuleNotFoundError as error:
        lacking.add(error.name)
" ".join(sorted(lacking))
"""


@pytest.fixture(scope="module")
def python(browser, dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    # As `cabinet web --engine` copies it, and from a host that does not know .mjs.
    publish(read_pyodide(PYODIDE, "pyodide.js", VERSION), folder / "pyodide")
    shutil.copy(dist / "cabinet.pyxapp", folder)
    with Host(folder) as host:
        host.types[".wasm"] = "application/wasm"  # Our page sees to this, and is not here.
        page = browser.new_page()
        page.goto(host.address)
        page.evaluate(START)
    return lambda code: page.evaluate("code => pyodide.runPython(code)", code)


def test_the_apps_modules_lack_only_pyxel_and_what_only_commands_use(python):
    assert python(IMPORT_ALL) == "PIL _multiprocessing pyxel"


@pytest.mark.parametrize("name", ["03-first-level", "13-split-screen"])
def test_a_trace_replays_identically_in_the_browser(python, name):
    replay = (TRACES / f"{name}.replay").read_text("utf-8")
    rows = lzma.decompress((TRACES / f"{name}.csv.xz").read_bytes()).decode()
    python(
        "import cabinet, pathlib; from cabinet.trace import compare\n"
        f"pathlib.Path('game.csv').write_text({rows!r})"
    )
    assert python(f"repr(compare(cabinet.Replay.parse({replay!r}), 'game.csv'))") == "None"
