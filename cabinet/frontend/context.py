"""What every feature's screens are given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from cabinet.board import MAZE_WIDTH, Board, Picture, Settings, screen
from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.arcade import Arcade
from cabinet.frontend.input.actions import Device
from cabinet.frontend.input.reader import InputReader
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.options import Options
from cabinet.frontend.saves.games import LoadedGame
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import Preferences
from cabinet.frontend.saves.saves import Saves
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.screen import Control, Screen
from cabinet.frontend.ui.stack import Stack
from cabinet.render.atlas import GLYPHS

_MOST_SHOWN: Final = 999_990
"""The board's high score has six digits."""


@dataclass(frozen=True)
class Ui:
    platform: Platform
    launch: Launch
    stack: Stack
    input: InputReader
    notices: Notices
    saves: Saves
    arcade: Arcade
    opener: Callable[..., Callable[[], Any]]
    """`opener(name, *arguments)` is an effect that opens one of the features that `app` lists."""
    game_screen: "Callable[[Ui], Screen]"
    """Makes the screen for the game on the arcade's board."""

    @property
    def preferences(self) -> Preferences:
        return self.saves.preferences

    @property
    def options(self) -> Options:
        return self.saves.preferences.options

    @property
    def library(self) -> Library:
        return self.saves.library

    @property
    def steer_verb(self) -> str:
        """How to tell this player to steer, at the start of a sentence."""
        return "Swipe" if self.input.device is Device.TOUCH else "Steer"

    def share_control(self) -> Control:
        """It is there only on our web page."""
        share = self.platform.share
        help = "Links, downloads and uploads."
        return Control("Share", lambda: share and share(), when=share is not None, help=help)

    def name_controls(self, entries: list[Entry], *, is_remembered: bool = False) -> list[Control]:
        """A control to change the name on each of a game's scores."""
        return [
            Control(
                "Change name" if len(entries) == 1 else f"Player {entry.player}'s name",
                self.opener("initials", entry, is_remembered=is_remembered),
                detail=entry.name,
            )
            for entry in entries
        ]

    def toggle_mute(self) -> None:
        self.preferences.set_option("muted", not self.options.muted)

    def load(self, game: GameInfo) -> LoadedGame | None:
        """A saved game as it stands now. If it has no replay to give, a notice says so."""
        self.saves.save()
        loaded = self.library.load(game)
        if loaded is None or not loaded.has_replay:
            self.notices.say("That game cannot be read.")
            return None
        return loaded

    def maze_name(self, settings: Settings) -> str:
        if settings.maze == Settings().maze:
            return "Arcade"
        generated = self.saves.generated_mazes.find(settings.maze)
        return "Other" if generated is None else generated.name

    def picture(self, board: Board, *, is_still: bool = False, best: int | None = None) -> Picture:
        """A still picture shows its energizers. `best` replaces the board's own high score."""
        steady = is_still or self.options.reduced_flashing
        if best is None or best <= _MOST_SHOWN:
            return board.picture(steady=steady, high_score=best)
        return with_text(board.picture(steady=steady), 10, 1, f"{best:7}", screen.WHITE)

    def draw(self, canvas: Canvas, picture: Picture) -> None:
        canvas.picture(picture, marks=self.options.ghost_marks)

    def draw_board(self, canvas: Canvas, board: Board, *, is_still: bool = False) -> None:
        self.draw(canvas, self.picture(board, is_still=is_still))


def with_text(picture: Picture, col: int, row: int, text: str, colour: int) -> Picture:
    """The picture with capitals and digits in its cells, as the board would write them."""
    tiles, colours = bytearray(picture.tiles), bytearray(picture.colours)
    for cell, letter in enumerate(text, row * MAZE_WIDTH + col):
        tiles[cell], colours[cell] = GLYPHS.get(letter, screen.EMPTY), colour
    return Picture(bytes(tiles), bytes(colours), picture.sprites)
