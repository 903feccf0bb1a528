"""MAME's recordings on the page. Expected values are what MAME's memory held."""

import csv
import lzma
from pathlib import Path

from cabinet import Replay

FOLDER = Path(__file__).parents[2] / "formats" / "mame"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(tab, name, content):
    """Returns what the page says of the file."""
    tab.page.evaluate(DROP, [name, list(content)])
    tab.page.wait_for_selector("#outcome:not(:empty), dialog:not([open])", state="attached")
    return tab.page.text_content("#outcome")


def test_a_dropped_recording_plays_as_it_did_on_mame(phone):
    assert drop(phone, "two.inp", (FOLDER / "cocktail-two.inp").read_bytes()) == ""
    phone.until("top() == 'PracticeScreen' and shown().frame > 2")
    with lzma.open(FOLDER / "cocktail-two.csv.xz", "rt") as file:
        row = [row for row in csv.DictReader(file) if row["player"] == "2"][500]
    phone.python(f"watched = ui.stack.top.shared; watched.seek({row['frame']} + 1)")
    shown = phone.value("watched.board.player, watched.board.score, watched.board.pacman.x")
    assert shown == [2, int(row["score"]), int(row["pacman_x"])]


def test_a_dropped_recording_that_is_cut_short_or_of_another_set_says_so(phone):
    content = (FOLDER / "factory.inp").read_bytes()
    assert "the set 'puckman'" in drop(phone, "jp.inp", content.replace(b"pacman\0", b"puckman"))
    assert drop(phone, "cut.inp", content[:9000]).startswith("cut.inp: the recording is cut short")
    phone.page.tap("#close")
    phone.until("top() == 'PracticeScreen' and shown().frame > 2")


def test_a_game_that_is_downloaded_for_mame_comes_back_the_same(phone):
    phone.start_game()
    phone.skip_until("board().score > 50")
    phone.settle()
    phone.press("Pause", "Menu", "Share")
    with phone.page.expect_download() as waited:
        phone.page.tap("[data-download=mame]")
    name, content = waited.value.suggested_filename, waited.value.path().read_bytes()
    played = phone.value("str(ui.arcade.timeline.replay)")
    assert name.endswith(".inp")
    assert str(Replay.from_bytes(content)) == played
    assert drop(phone, name, content) == ""
    assert phone.value("top(), str(ui.stack.top.shared.replay)") == ["PracticeScreen", played]
