"""Games and mazes that come and go by link or by file. It needs no browser: files.js has that."""

import json
import time
from dataclasses import replace
from typing import Final, NamedTuple

from cabinet import mazes
from cabinet.board import Maze
from cabinet.formats import backup_json
from cabinet.formats.files import MEGABYTE, InputError
from cabinet.formats.maze.text import text_of
from cabinet.frontend.app import App
from cabinet.frontend.saves import backup
from cabinet.replay import Replay
from cabinet.web.link import fragment_of, read_fragment

MAX_FILE: Final = backup_json.MAX_SIZE


class Refusal(Exception):
    """A sentence for the player."""


class File(NamedTuple):
    name: str
    text: str


def download(app: App, kind: str) -> File:
    """Of the `game` or the `maze` on show, or an `export`."""
    app.save()
    date = time.strftime("%Y-%m-%d-%H%M")
    if kind == "game":
        return File(f"cabinet-{date}.replay", str(_game(app)))
    if kind == "maze":
        return File(f"cabinet-{date}.maze", text_of(_maze(app)))
    return File(f"cabinet-{date}.json", backup.export(app.ui.store, app.current.library))


def link(app: App, kind: str) -> str:
    """The fragment that carries the `game` or the `maze` on show."""
    try:
        return fragment_of(_game(app) if kind == "game" else _maze(app))
    except ValueError as fault:
        raise Refusal(f"This {kind} does not fit in a link: {fault}. Download it.") from None


def follow_link(app: App, fragment: str) -> None:
    """As with a link's settings, its maze is for this visit only."""
    try:
        shared = read_fragment(fragment)
    except ValueError as fault:
        report_bad_link(app, str(fault))
        return
    if isinstance(shared, Replay):
        app.watch(shared)
    elif shared is not None:
        app.current.settings = replace(app.current.settings, maze=shared)
        app.current.apply_settings()
        app.ui.notices.warn("NEW GAMES ARE IN THE LINK'S MAZE")


def report_bad_link(app: App, fault: str) -> None:
    app.ui.notices.warn(f"BAD LINK: {fault}".upper())
    app.ui.platform.report(f"Part of the link is ignored: {fault}")


def open_file(app: App, name: str, content: bytes) -> str:
    """Watch a replay, use a maze or import an export. Gives what there is to say, if anything."""
    if len(content) > MAX_FILE:
        raise Refusal(f"{name}: the file is larger than the limit of {MAX_FILE // MEGABYTE} MB")
    text = content.decode(json.detect_encoding(content), "replace")
    try:
        if backup_json.is_backup(text):
            return _import(app, text, name)
        if "cabinet-replay" in text.lower():
            app.watch(Replay.parse(text))
            return ""
        maze = mazes.parse(text)
    except InputError as fault:
        doubt = " (read as a maze)" if isinstance(fault, mazes.MazeError) else ""
        raise Refusal(str(InputError(name, fault.line, fault.cause + doubt))) from None
    app.current.choose("maze", maze)
    app.current.apply_settings()
    return f"New games are now in the maze of {name}."


def _import(app: App, text: str, name: str) -> str:
    app.save()
    games = backup.merge(text, name, app.ui.store, app.current.library)
    app.use_stored_choices()
    counts = {
        "added": games.added,
        "already here": games.known,
        "unreadable": games.unreadable,
        "that this browser would not store": games.unsaved,
    }
    told = ", ".join(f"{count} {what}" for what, count in counts.items() if count) or "none"
    saved = ", but cannot be saved" if app.ui.store.has_changes else ""
    damaged = " Some of the file's are damaged." if games.is_damaged else ""
    return f"Scores and settings are merged{saved}.{damaged} Games: {told}."


def _game(app: App) -> Replay:
    """The one on show, or else the last that was played."""
    if (replay := app.ui.stack.replay) is not None:
        return replay
    library = app.current.library
    for game in library.games()[:1]:
        if found := library.load(game.name):
            return found[1]
    raise Refusal("There is no game yet. Play or watch one first.")


def _maze(app: App) -> Maze:
    replay = app.ui.stack.replay
    return (app.current.settings if replay is None else replay.settings).maze
