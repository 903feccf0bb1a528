"""Staged replays. The text is written out here, as the manual gives the format."""

from dataclasses import replace

import pytest

from cabinet import Game, Replay, ReplayError, Rules, Switch
from cabinet.cli import main

HEADER = "cabinet-replay 4\n"
TEXT = f"""{HEADER}level 2
stage mode chase
stage dots 1,4 2,4
stage fright 100
stage fruit full
stage after_death true
stage pacman 21,4 up
stage pinky -1,17 right 6,4
20 left
"""


def staged():
    game = Game.stage(
        level=2,
        mode="chase",
        dots={(2, 4), (1, 4)},
        fright=100,
        fruit=True,
        after_death=True,
        pacman=((21, 4), "up"),
        pinky=((-1, 17), "right", (6, 4)),
    )
    game.hold(Switch.LEFT, 20)
    return game


def test_a_replay_has_a_line_for_each_thing_that_is_staged():
    game = staged()
    assert str(game.replay) == TEXT
    assert Game.from_replay(Replay.parse(TEXT)).board == game.board
    assert hash(Replay.parse(TEXT).settings) == hash(game.replay.settings)


def test_ghosts_the_house_and_a_second_player_have_their_lines():
    game = Game.stage(
        fright=50,
        blinky="entering",
        pinky=((6, 8), "up"),
        inky=((13, 16), "up"),
        eyes={"pinky", "blinky"},
        blue=[],
        ghosts_eaten=4,
        house={"idle": 7, "clyde": 59},
        player=2,
        other={"score": 500, "level": 3},
    )
    lines = [
        "fright 50",
        "blinky entering",
        "pinky 6,8 up",
        "inky 13,16 up",
        "eyes blinky pinky",
        "blue none",
        "ghosts_eaten 4",
        "house clyde 59 idle 7",
        "players 2",
        "player 2",
        "other level 3 score 500",
    ]
    text = HEADER + "".join(f"stage {line}\n" for line in lines)
    assert str(game.replay) == text
    assert Replay.parse(text.upper()) == game.replay


def test_a_staging_of_version_3_keeps_its_clock_when_its_settings_need_version_4():
    replay = Replay.parse("cabinet-replay 3\nstage\n")
    assert replay != Game.stage().replay
    assert str(replay) == "cabinet-replay 3\nstage\n"
    staging = replace(replay.settings.staging, players=2)
    replay.settings = replace(replay.settings, staging=staging)
    assert str(replay) == HEADER + "stage players 2\nstage skip_opening true\n"
    assert Replay.parse(str(replay)) == replay


def test_a_staging_of_nothing_is_not_a_power_on():
    assert str(Game.stage().replay) == HEADER + "stage\n"
    assert Replay.parse(HEADER + "stage\n") == Game.stage().replay != Replay.parse(HEADER)


def test_the_full_time_is_not_one_frame():
    assert Game.stage(fright=True).replay != Game.stage(fright=1).replay


def test_rules_go_with_a_staging():
    replay = Game.stage(rules=Rules(ghosts=1), dots=7).replay
    assert str(replay) == HEADER + "ghosts 1\nstage dots 7\n"
    assert Replay.parse(str(replay)) == replay


@pytest.mark.parametrize(
    "text",
    [
        TEXT.upper(),
        TEXT.replace("\n", "\t# a comment\r\n\r\n"),
        TEXT.replace(",", " "),
        TEXT.replace("21,4 up", "((21, 4), up)").replace("1,4 2,4", "(2, 4), (1, 4)"),
        TEXT.replace("full", "true").replace("level 2\n", "").replace("20 l", "level 2\n20 l"),
        TEXT.replace("-1", "\N{MINUS SIGN}1"),
    ],
    ids=range(6),
)
def test_a_staging_as_people_type_it_reads_like_a_clean_one(text):
    assert Replay.parse(text) == Replay.parse(TEXT)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("cabinet-replay 2\nstage\n", 2, "needs the first line 'cabinet-replay 3'"),
        ("cabinet-replay 3\nstage eyes inky\n", 2, "needs the first line 'cabinet-replay 4'"),
        ("cabinet-replay 3\nstage inky leaving\n", 2, "needs the first line 'cabinet-replay 4'"),
        (HEADER + "stage house inky\n", 2, "house must be numbers by name"),
        (HEADER + "stage wave 1\nstage other score 15\n", 3, "other score cannot be 15"),
        (HEADER + "stage players 1\nstage player 2\n", 2, "players must be 2"),
        (HEADER + "stage\n" * 100_000, 6555, "the settings go past the limit of 32 KB"),
        (HEADER + "stage sue 6,8 up\n", 2, "cannot stage 'sue': use mode, wave"),
        (HEADER + "stage pacman 6,8\n", 2, "as in 6,8 up or 6,8 up 3,2, not '6,8'"),
        (HEADER + "stage dots 1,4 2\n", 2, "needs a tile"),
        (HEADER + "stage score 1,000\n", 2, "not '1,000'"),
        (HEADER + "stage score " + "9" * 5000, 2, "score must be a whole number"),
        (HEADER + "stage fright\n", 2, "fright must be a whole number of frames"),
        (HEADER + "stage wave 1\nstage wave 2\n", 3, "wave is staged twice"),
        (HEADER + "stage wave 1\nstage inky 0,4 up\nlives 5\n1 -\n", 3, "that is a wall"),
        (HEADER + "stage fright 300\nlevel 5\n", 2, "here it lasts 120 at most"),
        (HEADER + "1 -\nstage wave 1\n", 3, "comes after a run"),
    ],
    ids=range(17),
)
def test_an_error_in_a_staging_names_its_line(text, line, cause):
    with pytest.raises(ReplayError) as caught:
        Replay.parse(text)
    assert caught.value.line == line
    assert cause in caught.value.cause
    assert len(caught.value.cause) < 200


def test_trace_and_shot_open_a_staged_replay(tmp_path, capsys):
    from PIL import Image

    from cabinet.render import image

    file, shot = str(tmp_path / "staged.replay"), str(tmp_path / "shot.png")
    game = staged()
    game.replay.save(file)
    assert main(["trace", file]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("0,0,1,2,3,2580,242,1,")
    assert main(["shot", file, "--frame", "19", "-o", shot]) == 0
    assert Image.open(shot).convert("RGB").tobytes() == image(game.board).convert("RGB").tobytes()
