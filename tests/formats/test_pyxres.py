"""Resource files that are small on disk and would be huge in memory."""

import tomllib
import tracemalloc
import zipfile

import pytest

from cabinet.formats.files import InputError
from cabinet.formats.pyxres import read_pyxres
from cabinet.render.atlas import RESOURCES

TEXT = zipfile.Path(RESOURCES, "pyxel_resource.toml").read_text()
TILEMAP = "[[tilemaps]]\nwidth = 256\nheight = 256\ndata = [[0]]\n"
BOMBS = {
    "dotted key": lambda: "a." * 20_000 + "a = 1\n" + TEXT,
    "dotted heading": lambda: TEXT + "[" + "a." * 20_000 + "a]\n",
    "rows": lambda: TEXT.replace("data = [[0]]", "data = [" + "[0]," * 900_000 + "[0]]", 1),
    "long row": lambda: TEXT.replace("data = [[0]]", "data = [[" + "0," * 999 + "0]]", 1),
    "number for a row": lambda: TEXT.replace("data = [[0]]", "data = [999999999]", 1),
    "nesting": lambda: TEXT.replace("data = [[0]]", "data = " + "[" * 99_999, 1),
    "banks": lambda: TEXT + TILEMAP * 300,
    "wide bank": lambda: TEXT.replace("width = 256", "width = 999999", 1),
    "keys": lambda: TEXT + "".join(f"k{number} = 1\n" for number in range(99_999)),
    "notes": lambda: TEXT.replace("notes = []", "notes = [" + "0," * 999_999 + "0]", 1),
    "sounds": lambda: TEXT.replace("seqs = []", "seqs = [[" + "0," * 999_999 + "0]]", 1),
    "number for a channel": lambda: TEXT.replace("seqs = []", "seqs = [999999999]", 1),
    "digits": lambda: TEXT.replace("speed = ", "speed = " + "9" * 3_000_000, 1),
}


def refusal_and_peak(path, text, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("pyxel_resource.toml", text)
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as caught:
            read_pyxres(path)
        return caught.value.cause, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_memory(tmp_path, name):
    cause, peak = refusal_and_peak(tmp_path / "bomb.pyxres", BOMBS[name]())
    assert "not a file of `pyxel edit`" in cause
    assert peak < 30_000_000


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_compression_that_has_no_limit_is_never_unpacked(tmp_path, method):
    cause, _ = refusal_and_peak(tmp_path / "bomb.pyxres", TEXT, method)
    assert "not a file of `pyxel edit`" in cause


def test_the_pixels_are_those_that_a_reader_of_all_toml_finds():
    for image, rows in zip(
        tomllib.loads(TEXT)["images"], read_pyxres(RESOURCES).images, strict=True
    ):
        assert all(map(bytes.startswith, rows, map(bytes, image["data"])))
        assert {len(row) for row in rows} == {len(rows)} == {256}
