"""The settings of the next game, and the mazes that have been dealt."""

from typing import Final

from cabinet.board import Settings
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.dealt_mazes import DealtMaze
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.frontend.ui.screens.items import word
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled, link_item
from cabinet.frontend.ui.screens.title import maze_name
from cabinet.frontend.ui.screens.ui import Ui

_RECENT_MAZES: Final = 30
"""An older maze is listed only if it has a score."""


class SettingsMenu:
    def __init__(self, ui: Ui, current: CurrentGame) -> None:
        self._ui = ui
        self._current = current
        self._mazes = ui.saves.dealt_mazes

    def level_item(self) -> Item:
        return self._item("LEVEL", "level", "Before 1 comes 256. High scores count from level 1.")

    def page(self) -> Page:
        ui, current = self._ui, self._current
        has_chip = current.settings.rules.speed_up
        items = [
            self._item("LIVES", "lives"),
            self._item("BONUS", "bonus", "The score that earns one extra life."),
            self._item("DIFFICULTY", "difficulty", "Hard skips some of the easier levels' rules."),
            self._item("COINAGE", "coinage", "Coins put in / credits given."),
            Item(
                "SPEED-UP CHIP",
                lambda _: current.choose("speed_up", not has_chip),
                "Pac-Man is much faster, as in many real cabinets. It has its own top ten.",
                word(has_chip),
                is_switch=True,
            ),
            self._maze_item(),
            link_item(ui, "EARLIER MAZES", self._earlier_mazes, "Each with its high score."),
            Item(
                "FACTORY SETTINGS",
                lambda _: current.choose_factory_settings(),
                "All of these, the level and the rules.",
            ),
            back_item(ui),
        ]
        return Page("SETTINGS", items)

    def _item(self, label: str, name: str, help: str = "") -> Item:
        value = getattr(self._current.settings, name)
        return Item(
            label,
            lambda way: self._current.choose(
                name, cycled(Settings.parameters[name].choices, value, way)
            ),
            help,
            word(value),
        )

    def _maze_item(self) -> Item:
        def act(way: int) -> None:
            self._current.choose("maze", self._mazes.deal() if way > 0 else Settings().maze)

        settings = self._current.settings
        help = "Right deals a random maze. Left is the arcade's."
        if (dealt := self._mazes.find(settings.maze)) is not None:
            help += f" {self._how_to_make(dealt)}"
        return Item("MAZE", act, help, maze_name(self._ui, settings))

    def _how_to_make(self, maze: DealtMaze) -> str:
        if self._ui.platform.is_page:
            return f"Its link ends in `?maze={maze.seed}&style={maze.style}`"
        return f"This one is `cabinet play --maze {maze.style}-{maze.seed}`"

    def _earlier_mazes(self) -> Page:
        scored = " ".join(self._ui.library.top_tens())
        items = [
            self._earlier_maze(maze)
            for age, maze in enumerate(self._mazes.all())
            if age < _RECENT_MAZES or maze.code in scored
        ]
        lines = () if items else ("No maze has been dealt yet.",)
        return Page("EARLIER MAZES", [*items, back_item(self._ui)], lines)

    def _earlier_maze(self, maze: DealtMaze) -> Item:
        def act(_: int) -> None:
            self._ui.stack.pop()
            try:
                self._current.choose("maze", maze.make())
            except ValueError as error:
                self._ui.notices.say(str(error).upper())

        best = self._ui.library.high_score(top_ten_key(self._current.settings, maze.code))
        detail = f"HIGH SCORE {best}" if best else "NO HIGH SCORE WITH THESE SETTINGS"
        return Item(maze.name, act, self._how_to_make(maze), detail=detail)
