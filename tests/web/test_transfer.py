"""What the Share dialog gives and takes. Expected values follow from docs/guide/web.md."""

import io
import lzma
import random
import zipfile

import pytest

from cabinet import Replay, Settings
from cabinet.formats.maze.text import text_of
from cabinet.mazes import generate
from cabinet.web import transfer
from cabinet.web.link import read_link
from cabinet.web.transfer import Refusal
from tests.rig import Cabinet

GAME = "cabinet-replay 1\n4 -\n2 coin\n3 start1\n400 left\n"


def test_the_last_game_is_shared_when_none_is_on_show(open_cabinet):
    first = open_cabinet()
    with pytest.raises(Refusal, match="There is no game yet"):
        transfer.link(first.app, "game")
    first.play().update(30)
    file = transfer.download(first.app, "game")
    assert len(Replay.parse(file.content.decode())) == first.board.frame
    assert transfer.download(open_cabinet().app, "game").content == file.content


def test_a_linked_game_is_watched_and_leaves_the_running_game_alone(cabinet, tmp_path):
    other = Cabinet(tmp_path / "other", lives=5).play().update(30)
    game, frame = cabinet.play().arcade.game, cabinet.board.frame
    transfer.follow_link(cabinet.app, transfer.link(other.app, "game"))
    cabinet.update(20)
    assert cabinet.top.shared.replay == other.timeline.replay
    assert (cabinet.arcade.game, cabinet.arcade.board.frame) == (game, frame)


def test_a_linked_maze_is_for_one_visit_and_an_opened_one_is_stored(open_cabinet, tmp_path):
    maze = generate(7)
    other = Cabinet(tmp_path / "other", maze=maze)
    cabinet = open_cabinet()
    transfer.follow_link(cabinet.app, transfer.link(other.app, "maze"))
    assert cabinet.play().board.settings.maze == maze
    assert cabinet.preferences.settings() == Settings()
    name, content, _ = transfer.download(other.app, "maze")
    transfer.open_file(cabinet.app, name, content)
    cabinet.app.save()
    assert open_cabinet().arcade.settings.maze == maze


def test_the_maze_that_is_shared_is_the_one_that_is_named_and_keeps_its_seed(open_cabinet):
    cabinet = open_cabinet(lives=1, level=2).play().lose().answer("Title")
    assert transfer.names(cabinet.app) == {"maze": "The arcade's", "game": "Your last, 70 points"}
    maze = cabinet.saves.generated_mazes.add("tunnels", 482113)
    cabinet.arcade.choose("maze", maze)
    assert transfer.names(cabinet.app)["maze"] == "Tunnels 482113"
    link = read_link(transfer.link(cabinet.app, "maze"))
    assert (link.adjust(Settings()).maze, link.generated_maze) == (maze, ("tunnels", 482113))


def test_a_game_too_long_for_a_link_says_so(cabinet):
    rng = random.Random(1)
    cabinet.app.watch(Replay(runs=((rng.randint(1, 99), n % 15) for n in range(60_000))))
    with pytest.raises(Refusal, match=r"limit of 60,000 characters\. Download it\."):
        transfer.link(cabinet.app, "game")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_open_as_people_save_them(cabinet, encoding):
    def saved(text):
        return text.replace("\n", "\r\n").encode(encoding)

    assert transfer.open_file(cabinet.app, "a", saved(GAME.upper())) == ""
    assert cabinet.top.shared.replay == Replay.parse(GAME)
    transfer.open_file(cabinet.app, "b", saved(text_of(generate(7))))
    assert cabinet.arcade.settings.maze == generate(7)
    said = transfer.open_file(
        cabinet.app, "c", saved(transfer.download(cabinet.app, "export").content.decode())
    )
    assert said == "Games: none new. Settings: none new."


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (GAME.encode() + b"5 jump\n", "mine:6: unknown switch 'jump'"),
        (b'{"cabinet-export": 1,\n"sta', "mine:2: the export is damaged or cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0", "mine: it is a picture, and not a replay, a maze or an export"),
        (b"\xff\xd8\xff\xe0", "mine: it is a picture"),
        (b"\x7fELF" + bytes(60), "mine: it is binary data"),
        (b"", r"mine.* \(read as a maze\)"),
        (bytes(2**20 + 1), "mine: the file is larger than the limit of 1 MB"),
    ],
    ids=["replay", "export", "png", "jpeg", "program", "empty", "huge"],
)
def test_a_bad_file_is_refused_by_name_line_and_cause(cabinet, content, said, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_FILE", 2**20)
    with pytest.raises(Refusal, match=f"^{said}"):
        transfer.open_file(cabinet.app, "mine", content)
    assert (cabinet.top.shared, cabinet.arcade.settings) == (None, Settings())


def test_a_zipped_recording_and_a_packed_replay_open_whatever_they_are_called(open_cabinet):
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mine.inp", recording := Replay.parse(GAME).to_mame())
    expected = Replay.from_bytes(recording), Replay.parse(GAME)
    for content, replay in zip(
        (zipped.getvalue(), lzma.compress(GAME.encode())), expected, strict=True
    ):
        cabinet = open_cabinet()
        assert transfer.open_file(cabinet.app, "download.bin", content) == ""
        assert cabinet.top.shared.replay == replay
