"""The app's modules on the Pyodide that users get, which may be newer than the test engine's.

Expected values are the traces'.
"""

import lzma
import shutil
from pathlib import Path

import pytest

import cabinet
from tests.web.browser import Host

PYODIDE = Path(__file__).with_name("node_modules") / "pyodide"
GET_IT = "npm install --no-save --no-package-lock --prefix tests/web pyodide@314.0.4"
TRACES = Path(__file__).parents[1] / "traces"

pytestmark = pytest.mark.skipif(not PYODIDE.is_dir(), reason=f"Pyodide is missing: {GET_IT}")

START = """async () => {
    const { loadPyodide } = await import("./pyodide/pyodide.mjs");
    window.pyodide = await loadPyodide();
    for (const name of ["cabinet.pyxapp", "rest.zip"])
        pyodide.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip", { extractDir: name });
    pyodide.runPython("import sys; sys.path.insert(0, 'cabinet.pyxapp/cabinet')");
}"""
IMPORT_ALL = """
import importlib, pkgutil, cabinet
lacking = set()
for module in pkgutil.walk_packages(cabinet.__path__, "cabinet."):
    try:
        importlib.import_module(module.name)
    except ModuleNotFoundError as fault:
        lacking.add(fault.name)
" ".join(sorted(lacking))
"""


@pytest.fixture(scope="module")
def python(browser, dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    (folder / "pyodide").symlink_to(PYODIDE)
    shutil.copy(dist / "cabinet.pyxapp", folder)
    shutil.make_archive(folder / "rest", "zip", Path(cabinet.__file__).parent)
    with Host(folder) as host:
        page = browser.new_page()
        page.goto(host.address)
        page.evaluate(START)
    return lambda code: page.evaluate("code => pyodide.runPython(code)", code)


def test_the_apps_modules_lack_only_pyxel_and_the_desktops_lock(python):
    assert python(IMPORT_ALL) == "filelock pyxel"


@pytest.mark.parametrize("name", ["03-first-level", "13-split-screen"])
def test_a_trace_replays_identically_in_the_browser(python, name):
    replay = (TRACES / f"{name}.replay").read_text("utf-8")
    rows = lzma.decompress((TRACES / f"{name}.csv.xz").read_bytes()).decode()
    # Play has no need of `cabinet.trace`, so it comes from a whole copy of the package.
    python(
        "import cabinet.formats, pathlib\n"
        "cabinet.__path__.append('rest.zip'); cabinet.formats.__path__.append('rest.zip/formats')\n"
        f"from cabinet.trace import compare; pathlib.Path('game.csv').write_text({rows!r})"
    )
    assert python(f"repr(compare(cabinet.Replay.parse({replay!r}), 'game.csv'))") == "None"
