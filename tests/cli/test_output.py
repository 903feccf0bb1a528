"""A command never destroys a file. The expected names are those that the manual gives."""

import os
import stat

import pytest

from cabinet.cli.output import keep_old_output, write_output
from cabinet.formats.files import InputError, keep_old


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_every_earlier_file_is_kept_and_named_in_a_line(path, capsys):
    for text in ("one", "two", "three"):
        write_output(path, text)
    assert contents(path.parent) == {
        "game.replay": "three",
        "game.old-1.replay": "one",
        "game.old-2.replay": "two",
    }
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines() == [
        f"{path}: the old file is kept as {path.with_name(f'game.old-{n}.replay')}" for n in (1, 2)
    ]


@pytest.mark.parametrize("old", ["", "same"])
def test_an_empty_or_equal_file_is_not_kept(path, capsys, old):
    path.write_text(old)
    write_output(path, "same")
    assert contents(path.parent) == {"game.replay": "same"}
    assert capsys.readouterr() == ("", "")


def test_keeping_leaves_the_file_in_place_and_makes_one_copy_of_one_content(path):
    path.write_text("old")
    keep_old_output(path)
    keep_old_output(path)
    assert contents(path.parent) == {"game.replay": "old", "game.old-1.replay": "old"}


@pytest.mark.parametrize(
    ("name", "kept"),
    [("a.csv.xz", "a.old-1.csv.xz"), ("v1.2.png", "v1.2.old-1.png"), ("maze", "maze.old-1")],
)
def test_a_kept_file_has_the_same_extension(tmp_path, name, kept):
    (tmp_path / name).write_text("old")
    assert keep_old(tmp_path / name) == tmp_path / kept


def test_a_folder_under_the_next_name_is_passed_over(path):
    path.write_text("old")
    path.with_name("game.old-1.replay").mkdir()
    assert keep_old(path).name == "game.old-2.replay"


def test_an_interrupted_copy_leaves_only_the_old_file(path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_output(path, "new")
    assert contents(path.parent) == {"game.replay": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_the_copy_of_a_private_file_is_private(path):
    path.write_text("old")
    path.chmod(0o600)
    assert stat.S_IMODE(keep_old(path).stat().st_mode) == 0o600


def test_a_path_that_cannot_be_written_is_refused_before_anything_is_kept(tmp_path):
    with pytest.raises(InputError, match="its folder does not exist"):
        write_output(tmp_path / "missing" / "file", "text")
    with pytest.raises(InputError, match="directory"):
        keep_old_output(tmp_path)
    assert contents(tmp_path) == {}
