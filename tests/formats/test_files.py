"""Reading text as people save it, and writing it atomically."""

import lzma
import os
import pickle
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from cabinet.formats import files
from cabinet.formats.files import (
    MAX_LINE,
    MAX_LINES,
    InputError,
    read_lines,
    read_text,
    split_lines,
    write_atomic,
)

TEXT = "first\n\nthird é 迷路\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.txt"


def read(path, content, limit=1 << 20):
    path.write_bytes(content)
    return read_text(path, limit=limit)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_endings_all_read_alike(path, encoding, mark, ending):
    assert read(path, (mark + TEXT.replace("\n", ending)).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf_32_is_known_by_its_mark(path, encoding):
    assert read(path, ("\ufeff" + TEXT).encode(encoding)) == TEXT


def test_bytes_of_another_encoding_spoil_only_themselves(path):
    assert read(path, b"# caf\xe9\nnext") == "# caf\ufffd\nnext\n"


@pytest.mark.parametrize(
    "content",
    [
        b"one\n" + "two\r\n".encode("utf-16-le"),
        b"one\ntwo\n\x1a",
        "one\u200b\n\ufefftwo".encode(),
    ],
    ids=["appended by PowerShell", "ended by DOS", "pasted and joined"],
)
def test_invisible_characters_that_tools_leave_are_dropped(path, content):
    assert read(path, content).split() == ["one", "two"]


def test_a_block_of_zeros_left_by_a_crash_is_not_hidden(path):
    assert read(path, b"one\n\0\0\0\0") == "one\n\0\0\0\0\n"


def test_only_line_endings_end_a_line():
    text = "a\x0cb\x85c\u2028d"
    assert list(split_lines(text, "text", limit=100)) == [(1, text)]


@pytest.mark.parametrize("shift", range(5))
def test_lines_and_characters_survive_the_joins_of_a_long_file(path, shift):
    path.write_bytes(("x" * shift + "\r\n" + "迷\r\n" * 30_000).encode())
    lines = list(read_lines(path, limit=1 << 20))
    assert lines[1:] == [(number, "迷") for number in range(2, 30_002)]


def test_xz_is_unpacked_even_when_files_are_joined(path):
    long = "line\n" * 50_000
    assert read(path, lzma.compress(long.encode()) + lzma.compress(TEXT.encode())) == long + TEXT


def test_a_short_or_damaged_xz_file_is_refused(path):
    packed = lzma.compress(TEXT.encode())
    with pytest.raises(InputError, match="cut short"):
        read(path, packed[:-8])
    with pytest.raises(InputError, match="damaged"):
        read(path, packed[:8] + b"oops" + packed[12:])


@pytest.mark.parametrize("pack", [bytes, lzma.compress])
def test_a_file_past_its_limit_is_refused_packed_or_not(path, pack):
    assert len(read(path, pack(b"\n" * 2048), limit=2048)) == 2048
    with pytest.raises(InputError, match="larger than the limit of 2 KB"):
        read(path, pack(b"\n" * 2049), limit=2048)


@pytest.mark.parametrize(
    ("line", "count", "cause"),
    [(b"\n", MAX_LINES + 1, "limit of 6,000,000 lines"), (b"word\n", 2 << 20, "limit of 8 MB")],
)
def test_a_packed_file_past_a_limit_is_refused_before_its_first_line(path, line, count, cause):
    path.write_bytes(lzma.compress(line * count, preset=0))
    with pytest.raises(InputError, match=cause):
        next(read_lines(path, limit=8 << 20))


@posix
@pytest.mark.parametrize("pack", [bytes, lzma.compress])
def test_a_pipe_is_read_once(pack):
    reader, writer = os.pipe()
    os.write(writer, pack(TEXT.encode("utf-16")))
    os.close(writer)
    assert read_text(f"/dev/fd/{reader}", limit=100) == TEXT
    os.close(reader)


def test_a_line_past_the_limit_is_refused_by_its_number(path):
    assert len(read(path, b"a\n" + b"x" * MAX_LINE)) == MAX_LINE + 3
    with pytest.raises(InputError, match=":2: the line is longer"):
        read(path, b"a\n" + b"x" * (MAX_LINE + 1) + b"\nb\n")


def test_an_error_is_one_line_and_can_cross_between_processes():
    error = InputError("a\nb.txt", 3, "bad \x1b[2J")
    assert str(pickle.loads(pickle.dumps(error))) == str(error) == r"a\nb.txt:3: bad \x1b[2J"


def test_a_write_replaces_the_file_and_leaves_nothing_else(path):
    write_atomic(path, b"a longer first version")
    write_atomic(path, TEXT)
    assert path.read_bytes() == TEXT.encode()
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_keeps_the_old_file(path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomic(path, "new")
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_write_names_the_users_file(tmp_path):
    path = tmp_path / "missing" / "file.txt"
    with pytest.raises(FileNotFoundError) as raised:
        write_atomic(path, "text")
    assert raised.value.filename == str(path)


@posix
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(path):
    usual = path.with_name("usual")
    usual.touch()
    write_atomic(path, "one")
    assert path.stat().st_mode == usual.stat().st_mode
    path.chmod(0o640)
    write_atomic(path, "two")
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


@posix
def test_a_write_goes_through_a_link(path):
    link = path.with_name("link")
    link.symlink_to(path)
    write_atomic(link, "text")
    assert link.is_symlink()
    assert path.read_text() == "text"


@posix
def test_standard_output_is_written_to_whether_pipe_or_file(path):
    code = "from cabinet.formats.files import write_atomic; write_atomic('/dev/stdout', 'new')"
    command, root = [sys.executable, "-c", code], Path(__file__).parents[2]
    assert subprocess.check_output(command, cwd=root) == b"new"
    path.write_text("old ")
    with path.open("a") as out:
        subprocess.run(command, stdout=out, cwd=root, check=True)
    assert path.read_text() == "old new"


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_a_file_that_windows_holds_open_is_tried_again_briefly(
    path, monkeypatch, refusals, content
):
    replace, left = Path.replace, [refusals]

    def as_on_windows(source, target):
        if left[0]:
            left[0] -= 1
            error = PermissionError(13, "Access is denied", str(source))
            error.winerror = 5
            raise error
        return replace(source, target)

    path.write_text("old")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with suppress(PermissionError):
        write_atomic(path, "new")
    assert [file.read_text() for file in path.parent.iterdir()] == [content]


@pytest.fixture
def syncs(monkeypatch):
    """The calls that a write makes on macOS. Apple's `fcntl.h` defines F_FULLFSYNC as 51."""
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, command: calls.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    return calls


def test_on_macos_a_write_and_a_kept_copy_empty_the_drives_cache(path, syncs):
    write_atomic(path, "text")
    files.keep_old(path)
    assert syncs == [51, 51]


def test_on_macos_a_drive_with_no_full_sync_gets_an_ordinary_one(path, syncs):
    def refuse(file, command):
        raise OSError("not supported")

    sys.modules["fcntl"].fcntl = refuse
    write_atomic(path, "text")
    assert syncs == ["fsync"]


def test_a_write_in_progress_is_known_by_its_name(path):
    with files.replacing(path):
        assert [files.is_temporary(each.name) for each in path.parent.iterdir()] == [True]
    assert not files.is_temporary(path.name)


@pytest.mark.parametrize(
    ("name", "taken", "tag", "free"),
    [
        ("a.replay", [], "", "a.replay"),
        ("a.replay", ["a.replay", "a-2.replay"], "", "a-3.replay"),
        ("v1.0/a", ["v1.0/a"], "", "v1.0/a-2"),
        ("a.replay", [], "old", "a.old-1.replay"),
        ("a.csv.xz", ["a.old-1.csv.xz"], "old", "a.old-2.csv.xz"),
    ],
)
def test_a_free_name_keeps_the_extension(name, taken, tag, free):
    assert files.free_name(name, taken.__contains__, tag=tag) == free
