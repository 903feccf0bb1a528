"""Games and mazes that come and go by link or by file. It needs no browser: files.js has that."""

import json
import re
import time
from dataclasses import replace
from typing import Final, NamedTuple

from cabinet import mazes
from cabinet.board import Maze
from cabinet.formats import export_json, mame_inp
from cabinet.formats.files import MEGABYTE, InputError
from cabinet.formats.maze.text import text_of
from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.app import App
from cabinet.frontend.games.backup import import_export
from cabinet.frontend.saves.export import export
from cabinet.replay import Replay
from cabinet.web.link import fragment_of, read_fragment

MAX_FILE: Final = export_json.MAX_SIZE
_TYPES: Final = {
    rb"\xfd7zXZ": "replay",
    rb"\x89PNG|GIF8|\xff\xd8\xff|RIFF....WEBP": "a picture",
    rb"%PDF": "a PDF",
}


class Refusal(Exception):
    """A sentence for the player."""


class File(NamedTuple):
    name: str
    content: bytes
    note: str = ""
    """What to tell the player about it."""


def names(app: App) -> dict[str, str]:
    """What the dialog calls the `game` and the `maze` that it would share."""
    maze = app.ui.maze_name(replace(app.ui.arcade.settings, maze=_maze(app)))
    names = {"maze": {"Arcade": "The arcade's", "Other": "From a file or link"}.get(maze, maze)}
    if (shared := app.ui.stack.top.shared) is not None:
        return names | {"game": f"On the screen, {max(shared.board.points_by_player)} points"}
    last = _last_game(app)
    return names | {"game": "None yet" if last is None else f"Your last, {last.points} points"}


def download(app: App, kind: str) -> File:
    """The `game` or the `maze` on show, that game for `mame`, or an `export` of everything."""
    app.save()
    stem = time.strftime("cabinet-%Y-%m-%d-%H%M")
    if kind == "game":
        return File(f"{stem}.replay", str(_game(app)).encode())
    if kind == "maze":
        return File(f"{stem}.maze", text_of(_maze(app)).encode())
    if kind == "mame":
        replay = _game(app)
        if (reason := mame_inp.why_unplayable(replay.settings)) is not None:
            raise Refusal(f"{reason}.")
        command = f"mame {mame_inp.set_name(replay.settings)} -playback {stem}.inp"
        return File(f"{stem}.inp", replay.to_mame(), f"Play it with: {command}")
    return File(f"{stem}.json", export(app.ui.saves))


def link(app: App, kind: str) -> str:
    """The end of a link to the `game` or the `maze` on show. A generated maze goes by its seed."""
    if kind == "maze" and (made := app.ui.saves.generated_mazes.find(_maze(app))) is not None:
        return f"?maze={made.seed}&style={made.style}"
    try:
        return fragment_of(_game(app) if kind == "game" else _maze(app))
    except ValueError as error:
        raise Refusal(f"This {kind} does not fit in a link: {error}. Download it.") from None


def follow_link(app: App, fragment: str) -> None:
    """As with a link's settings, its maze is for this visit only."""
    try:
        shared = read_fragment(fragment)
    except ValueError as error:
        report_bad_link(app, str(error))
        return
    if isinstance(shared, Replay):
        app.watch(shared)
    elif shared is not None:
        app.ui.arcade.settings = replace(app.ui.arcade.settings, maze=shared)
        app.ui.notices.warn("New games are in the link's maze.")


def report_bad_link(app: App, error: str) -> None:
    app.ui.notices.warn(f"Part of the link is ignored: {error}.")
    app.ui.platform.report(f"Part of the link is ignored: {error}")


def open_file(app: App, name: str, content: bytes) -> str:
    """Watch a replay, use a maze or import an export. Returns anything to tell the player."""
    if len(content) > MAX_FILE:
        raise Refusal(f"{name}: the file is larger than the limit of {MAX_FILE // MEGABYTE} MB")
    try:
        match _type_of(name, content):
            case "export":
                return import_export(app.ui, content, name)
            case "replay":
                app.watch(replay := Replay.from_bytes(content, name))
                return replay.warning or ""
            case "text":
                text = content.decode(json.detect_encoding(content), "replace")
                app.ui.arcade.choose("maze", mazes.parse(text))
                return f"New games are now in the maze of {name}."
            case other:
                raise Refusal(f"{name}: it is {other}, and not a replay, a maze or an export")
    except InputError as error:
        doubt = " (read as a maze)" if isinstance(error, mazes.MazeError) else ""
        raise Refusal(str(InputError(name, error.line, error.cause + doubt))) from None


def _type_of(name: str, content: bytes) -> str:
    """By how the file begins, since a phone may change a download's name. A maze has no mark."""
    start = content[:MEGABYTE]
    if mame_inp.is_recording(start, name):
        return "replay"
    for mark, kind in _TYPES.items():
        if re.match(mark, start, re.DOTALL):
            return kind
    text = start.decode(json.detect_encoding(start), "replace")
    if ours := re.search("cabinet-(export|replay)", text.lower()):
        return ours[1]
    return "binary data" if "\0\0" in text else "text"


def _last_game(app: App) -> GameInfo | None:
    return next((game for game in app.ui.library.games() if game.frames), None)


def _game(app: App) -> Replay:
    """The replay on show, or else the running game, or else the last that was played."""
    if (shared := app.ui.stack.top.shared) is not None:
        return shared.replay
    if (last := _last_game(app)) is not None and (loaded := app.ui.library.load(last)) is not None:
        return loaded.replay
    raise Refusal("There is no game yet. Play or watch one first.")


def _maze(app: App) -> Maze:
    """The maze of the replay or the running game on show, or else the one that the menu names."""
    shared = app.ui.stack.top.shared
    return (app.ui.arcade if shared is None else shared.replay).settings.maze
