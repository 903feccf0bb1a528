"""One saved game, practice run or mark, and what can be done with it."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from cabinet.formats import mame_inp
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.context import Ui
from cabinet.frontend.play.game import continue_game
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.panel import Block, Figure, Text
from cabinet.frontend.ui.screen import Control
from cabinet.render import palette


def open_game_page(ui: Ui, game: GameInfo) -> None:
    title = "Mark" if game.status is Status.MARK else "Practice" if game.is_practice else "Game"
    latest = partial(ui.library.latest, game)
    ui.stack.open_menu(
        title, lambda: _controls(ui, latest()), lambda: _words(ui, latest()), is_wide=True
    )


def delete(ui: Ui, games: list[GameInfo]) -> None:
    """Delete games that the player has just been asked about."""
    if not ui.library.delete(games):
        ui.notices.say("A game has changed or cannot be deleted, and is still here.")


def _words(ui: Ui, game: GameInfo) -> list[Block]:
    words: list[Block] = [Text(game.summary)]
    if not game.is_practice:
        entries = Entry.all_of(game)
        words = [Figure(f"{e.name}, level {e.score.level}", f"{e.score.points:,}") for e in entries]
    settings = ui.saves.generated_mazes.with_names(game.settings)
    words.append(Text(f"{game.when}. {settings}", palette.GREY))
    return words if game.frames else [*words, Text("It has no replay.")]


def _controls(ui: Ui, game: GameInfo) -> list[Control]:
    """The game that is paused on the board can be neither continued again nor deleted."""
    arcade, has_replay = ui.arcade, game.frames > 0
    is_paused = arcade.is_running and arcade.game is not None and arcade.game.info.id == game.id
    is_unfinished = has_replay and game.status is not Status.OVER
    entries = [] if game.is_practice else Entry.all_of(game)
    return [
        Control(
            "Continue",
            partial(continue_game, ui, game),
            when=is_unfinished and game.counts and not is_paused,
        ),
        Control("Practise from here", ui.opener("saved practice", game), when=is_unfinished),
        Control(
            "Watch",
            ui.opener("saved practice", game, is_watched=True),
            when=has_replay and game.status is not Status.MARK,
            help="Steer at any moment to practise from there.",
        ),
        Control("Review", partial(_review, ui, game), when=has_replay),
        *ui.name_controls(entries),
        Control(
            "Save for MAME",
            partial(_save_for_mame, ui, game),
            when=has_replay and ui.platform.save_file is not None,
        ),
        Control("Delete", partial(_ask_to_delete, ui, game), when=not is_paused),
    ]


def _review(ui: Ui, game: GameInfo) -> None:
    if (loaded := ui.load(game)) is not None:
        ui.opener("review", ui.saves.timeline_of(loaded), loaded.info.start)()


def _save_for_mame(ui: Ui, game: GameInfo) -> None:
    if (loaded := ui.load(game)) is None or ui.platform.save_file is None:
        return
    settings = loaded.replay.settings
    if (reason := mame_inp.why_unplayable(settings)) is not None:
        ui.notices.say(f"{reason}.")
        return
    try:
        place = str(ui.platform.save_file(f"cabinet-{game.points}.inp", loaded.replay.to_mame()))
    except OSError as error:
        ui.notices.warn(f"The file cannot be written: {error.strerror or error}.")
        return
    command = f"mame {mame_inp.set_name(settings)} -playback {PurePath(place).name}"
    words = Text(place), Text("Put it in MAME's inp folder, and run:"), Text(command, palette.CYAN)
    ui.stack.open_menu("Saved for MAME", words=lambda: words, is_wide=True)


def _ask_to_delete(ui: Ui, game: GameInfo) -> None:
    cost, then = " ".join(_what_goes(ui, game)), ui.stack.closing(partial(delete, ui, [game]))
    ui.stack.confirm("Delete it?", cost, "Keep it", "Delete it", then)


def _what_goes(ui: Ui, game: GameInfo) -> Iterator[str]:
    library = ui.library
    yield f"{game.summary}: it would be gone for good."
    forks = [fork for fork in library.forks(game.id) if fork.file != game.file]
    shared = {entry.key for fork in forks for entry in Entry.all_of(fork)}
    for entry in Entry.all_of(game):
        if entry.key not in shared and (place := library.place(entry)):
            yield f"So would number {place} in the top ten, {entry.name}."
    if game.copies:
        yield f"All {len(game.copies) + 1} of its files would go."
    if game.date and library.is_edited(game):
        yield "So would any comments or edits of yours."
