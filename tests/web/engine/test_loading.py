"""Failed downloads, the offline copy and new builds. Expected values: docs/reference/web.md."""

import re

import pytest

from cabinet.cli import main
from cabinet.mazes import generate
from cabinet.web.build import PAGE
from tests.desktop import ROOT, wait_for
from tests.web.browser import ENGINE, Host, publish
from tests.web.clone import make_clone, run_pyxel
from tests.web.tab import PHONE, Tab

POLICY = re.search(
    "Content-Security-Policy: (.*)", (ROOT / "docs/reference/web.md").read_text("utf-8")
)[1]
CACHED = """async () => {
    const caches_ = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    return (await Promise.all(caches_.map(cache => cache.keys()))).flat().map(kept => kept.url)
        .filter(address => !address.endsWith("/bytecode"));
}"""


@pytest.mark.parametrize(
    ("file", "how"),
    [
        ("pyxel.js", "missing"),
        ("logo_76x32.png", "dropped"),
        ("touch_to_start_114x14.png", "missing"),
        (".whl", "cut"),
        ("import_hook.py", "missing"),
        ("pyodide.js", "dropped"),
        ("pyodide.asm.js", "missing"),
        ("pyodide-lock.json", "missing"),
        ("python_stdlib.zip", "cut"),
        ("pyodide.asm.wasm", "missing"),
        ("pyodide.asm.wasm", "cut"),
    ],
)
def test_every_failed_download_gets_its_true_cause(new_tab, host, monkeypatch, file, how):
    monkeypatch.setitem(host.failures, file, how)
    tab = new_tab(PHONE)
    tab.page.goto(host.site)
    tab.reach("failed")
    server = f"127.0.0.1:{host.server_port}"
    cause = (
        f"{server} answered with error 404 for .*{file}, a part of Cabinet's engine."
        if how == "missing"
        else f"Cabinet could not download its engine from {server}. Check your connection and .*"
    )
    assert re.fullmatch(cause, tab.page.inner_text("#message"))
    assert tab.page.is_visible("#retry")


def test_the_documented_policy_lets_the_game_play_and_keep_its_offline_copy(
    new_tab, host, monkeypatch
):
    monkeypatch.setattr(host, "policy", POLICY)
    tab = new_tab(PHONE).open(host.site)
    tab.start_game()
    tab.wait_for_offline_copy()
    assert [line for line in tab.console if "Content Security Policy" in line] == tab.errors == []


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (
            POLICY.replace("'unsafe-eval'", "'wasm-unsafe-eval'"),
            "script-src must allow 'unsafe-eval'",
        ),
        (POLICY + "; connect-src 'none'", "connect-src must allow http://127.0.0.1"),
        ("default-src 'self'", "a content security policy that allows inline scripts"),
    ],
    ids=["eval", "connect", "inline"],
)
def test_a_policy_that_is_too_tight_is_named(new_tab, host, monkeypatch, policy, cause):
    monkeypatch.setattr(host, "policy", policy)
    tab = new_tab(PHONE)
    tab.page.goto(host.site)
    tab.page.get_by_text(cause).wait_for()
    assert "connection" not in tab.page.inner_text("#message")


def test_a_slow_download_shows_life_and_then_offers_to_try_again(new_tab, host):
    tab = new_tab(PHONE | {"reduced_motion": "no-preference"})
    tab.page.clock.install()
    waiting = []
    tab.page.route("**/pyxel.js", lambda route: waiting.append(route))
    tab.page.goto(host.site, wait_until="domcontentloaded")
    assert tab.page.get_by_role("img", name="Cabinet").is_visible()
    assert "Loading" in tab.page.inner_text("#message")
    assert tab.page.evaluate("document.getAnimations().length") > 0
    assert not tab.page.is_visible("#retry")
    tab.page.clock.fast_forward(30_000)
    assert "Still loading" in tab.page.inner_text("#message")
    assert tab.page.is_visible("#retry")
    for route in waiting:
        route.abort()


def test_the_site_is_installable_and_a_new_build_replaces_the_old_but_not_in_mid_game(
    new_tab, files, tmp_path
):
    publish(files, tmp_path / "cabinet")
    tab = new_tab(PHONE)
    with Host(tmp_path) as host:
        site = host.address + "cabinet/"
        host.failures["pyodide.asm.wasm"] = "dropped"
        tab.page.goto(site)
        tab.reach("failed")
        host.failures.clear()
        with tab.page.expect_navigation():
            tab.page.tap("#retry")
        tab.switch_on().wait_for_offline_copy()
        assert all(address.startswith((site, "data:")) for address in tab.asked)
        assert "viewport-fit=cover" in tab.page.get_attribute("meta[name=viewport]", "content")
        # A profile under test is a private one, where nothing can be installed.
        errors = tab.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}

        tab.start_game()
        first_copy = tab.page.evaluate(CACHED)
        publish(another_build(files), tmp_path / "cabinet")
        second = Tab(tab.page.context)
        second.page.goto(site + "index.html?level=2")
        assert second.page.title() == "Cabinet 2"
        second.wait_for_offline_copy()
        renamed = {re.sub(r"engine-\w+", "engine-next", address) for address in first_copy}
        assert set(second.page.evaluate(CACHED)) == renamed
        assert (tab.page.title(), tab.value("playing()")) == ("Cabinet", True)
        tab.page.close()
        saved = second.stored()
        assert any(".replay" in name for name in saved)

    second.page.goto(site)
    assert second.page.title() == "Cabinet 2"
    assert second.stored() == saved


def test_a_second_visit_compiles_nothing_and_a_new_build_takes_no_old_bytecode(
    new_tab, files, tmp_path
):
    tab = new_tab(PHONE)
    with Host(publish(files, tmp_path)) as host:
        tab.open(host.address)
        size = tab.value("len(marshal.dumps(bytecode))")
        kept = "caches.match('bytecode').then(kept => kept?.blob()).then(blob => blob?.size)"
        wait_for(lambda: tab.page.evaluate(kept) == size, "the bytecode to be kept")
        first = tab.value("sorted(bytecode)")
        assert "cabinet.frontend.app" in first
        tab.open(host.address)
        assert tab.value("sorted(marshal.loads(page.bytecode.to_bytes()))") == first
        publish(another_build(files), tmp_path)
        tab.page.reload()
        tab.page.wait_for_selector("#canvas", state="attached")
        assert tab.page.evaluate("cabinetPage.bytecode") is None


def another_build(files):
    """With another title and another engine."""
    renamed = {
        re.sub(r"engine-\w+", "engine-next", name): re.sub(rb"engine-\w{8}/", b"engine-next/", data)
        for name, data in files.items()
    }
    page = renamed[PAGE].replace(b"<title>Cabinet", b"<title>Cabinet 2")
    return renamed | {PAGE: re.sub(rb'build: "\w+"', b'build: "0123456789abcdef"', page)}


def tab_with_a_cdn(new_tab):
    """The test answers for the CDN."""

    def answer(route):
        folder, name = re.fullmatch(r".*(/wasm/|/full/)(.*)", route.request.url).groups()
        file = ENGINE / ("" if folder == "/wasm/" else "pyodide") / name
        types = {".wasm": "application/wasm", ".mjs": "text/javascript"}
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(path=file, content_type=types.get(file.suffix), headers=headers)

    tab = new_tab(PHONE)
    tab.page.route("https://cdn.jsdelivr.net/**", answer)
    return tab


def test_a_page_with_its_own_maze_and_rules_and_no_engine_opens_from_disk(new_tab, tmp_path):
    flags = ["--maze", "tunnels-7", "--ghosts", "2", "--lives", "1"]
    assert main(["web", *flags, "-o", str(tmp_path)]) == 0
    tab = tab_with_a_cdn(new_tab).open((tmp_path / PAGE).as_uri() + "?lives=5")
    tab.start_game()
    played = tab.value("board().settings.maze.rows, len(board().ghosts), board().settings.lives")
    assert played == [list(generate(7, "tunnels").rows), 2, 5]
    assert tab.errors == []


def test_the_page_that_pyxel_makes_of_a_clone_plays(new_tab, tmp_path):
    clone = make_clone(tmp_path)
    for file in clone.glob("resources.pyx*"):
        (clone / "cabinet" / file.name).write_bytes(file.read_bytes())
    run_pyxel(clone, "package", "cabinet", "cabinet/__main__.py")
    run_pyxel(clone, "app2html", "cabinet.pyxapp")
    tab = tab_with_a_cdn(new_tab)
    tab.page.goto((clone / "cabinet.html").as_uri())
    tab.page.wait_for_selector("#pyxel-prompt")
    tab.page.touchscreen.tap(100, 100)
    is_running = "import sys; 'cabinet.host.loop' in sys.modules and pyxel.frame_count > 9"
    tab.page.wait_for_function("code => pyxelContext.pyodide?.runPython(code)", arg=is_running)
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_function("cabinetStore.names('games/').length")
    assert tab.page.locator("#pyxel-error-overlay").all_inner_texts() == []
