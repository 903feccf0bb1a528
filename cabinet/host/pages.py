"""What is in the menu."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from cabinet import pilot
from cabinet.board import Settings
from cabinet.board.config.settings import CHOICES, setting_word
from cabinet.host import lessons
from cabinet.host.actions import Action
from cabinet.host.menu import Item, Page, PageMaker
from cabinet.host.room import SPEEDS
from cabinet.host.storage import OPTIONS
from cabinet.host.xray import VIEWS

if TYPE_CHECKING:
    from cabinet.host.app import App

CONTROLS: Final = (
    ("", "KEYS", "PAD"),
    ("STEER", "←↑↓→ WASD", "D-PAD"),
    ("PLAY", "ENTER", "START"),
    ("", "OR SPACE", ""),
    ("MENU", "ESC OR P", "BACK"),
    ("COIN", "5 OR C", ""),
    ("START", "1 OR 2", ""),
    ("MUTE", "M", ""),
    ("FULLSCREEN", "F11", ""),
    ("", "", ""),
    ("REWIND", "HOLD R", "LB"),
    ("FREEZE", "F", "X"),
    ("STEP BACK", ",", "LB"),
    ("STEP ON", ".", "RB"),
    ("SPEED", "- AND =", ""),
    ("MARK/RETRY", "K AND L", ""),
    ("SKIP LEVEL", "N", ""),
    ("X-RAY", "X", "Y"),
    ("ONE GHOST", "G", ""),
    ("AUTOPILOT", "O", ""),
    ("TAKE OVER", "T", ""),
)


def turned(values: Sequence[Any], value: object, way: int) -> Any:
    """The next value, or the one before, going round."""
    return values[(values.index(value) + way) % len(values)]


def _word(value: object) -> str:
    return ("OFF", "ON")[value] if isinstance(value, bool) else setting_word(value).upper()


class Pages:
    def __init__(self, app: "App") -> None:
        self._app = app

    def main(self) -> Page:
        app = self._app
        changed = app.settings != app.settings_at_power_on
        items = [
            Item(
                "RESUME",
                lambda _: app.menu.close(),
                "The settings have changed, so the board powers on afresh." if changed else "",
            ),
            Item("NEW GAME", lambda _: app.new_game(1)),
            Item("NEW GAME FOR TWO", lambda _: app.new_game(2), "Players take turns."),
            self._setting("LEVEL", "level", "Left from 1 is 256. High scores count from level 1."),
            self._link("SETTINGS", self.settings, "Lives, bonus, difficulty, coins and maze."),
            self._link("OPTIONS", self.options, "Steering, sound and picture."),
            self._link("PRACTICE", self.practice, "Rewind, slow motion, X-ray and autopilot."),
            self._link("WATCH AND LEARN", self.watch, "The last game, the best one, and lessons."),
            self._link("CONTROLS", self.controls),
        ]
        if app.room.watching:
            items.insert(1, self._do("TAKE OVER", Action.TAKE_OVER, "Play on from this frame."))
        if (leave := app.platform.quit) is not None:
            items.append(Item("QUIT", lambda _: leave()))
        return Page("CABINET", items)

    def settings(self) -> Page:
        arcade = self._app.settings.maze == Settings().maze
        return self._page(
            "SETTINGS",
            self._setting("LIVES", "lives"),
            self._setting("BONUS", "bonus", "The score that earns one extra life."),
            self._setting(
                "DIFFICULTY", "difficulty", "Hard skips some of the easier levels' rules."
            ),
            self._setting("COINAGE", "coinage", "Coins put in / credits given."),
            Item(
                "MAZE",
                lambda way: self._choose_maze(way > 0 or arcade),
                "Right deals a new random maze. Left brings back the arcade's.",
                "ARCADE" if arcade else "OTHER",
            ),
            Item("FACTORY SETTINGS", lambda _: self._reset(), "All of these, and the level."),
        )

    def options(self) -> Page:
        return self._page(
            "OPTIONS",
            self._option("TURN ASSIST", "turn_assist", "An early tap waits for its corner."),
            self._option("VOLUME", "volume"),
            self._option("MUTE", "muted"),
            self._option("FULLSCREEN", "fullscreen"),
            self._option("PICTURE", "picture"),
            self._option("LESS FLASHING", "reduced_flashing", "Nothing blinks or flashes."),
            self._option("GHOST MARKS", "ghost_marks", "Tell the ghosts apart without colour."),
        )

    def practice(self) -> Page:
        app, room = self._app, self._app.room
        cost = "A game that uses this sets no high score."
        flying = app.pilot_name if room.pilot is not None else None
        return self._page(
            "PRACTICE",
            self._do("GO ON" if room.frozen else "FREEZE", Action.FREEZE, cost),
            self._do("BACK THREE SECONDS", Action.REWIND, cost),
            self._do("BACK ONE FRAME", Action.STEP_BACK, cost),
            self._do("ON ONE FRAME", Action.STEP_ON, cost),
            Item("SPEED", lambda way: room.change_speed(way, wrap=True), cost, SPEEDS[room.speed]),
            self._do("MARK THIS MOMENT", Action.MARK),
            self._do("RETRY FROM THE MARK", Action.RETRY, cost),
            self._do("SKIP THE LEVEL", Action.SKIP, cost),
            Item(
                "X-RAY",
                lambda way: app.show_xray(turned((None, *VIEWS), app.xray_view, way)),
                "What the ghosts aim at. Freeze to see why they turn.",
                _word(app.xray_view or False),
            ),
            Item(
                "AUTOPILOT",
                lambda way: app.set_pilot(turned((None, *pilot.PILOTS), flying, way)),
                cost,
                _word(flying or False),
            ),
        )

    def watch(self) -> Page:
        app = self._app
        return self._page(
            "WATCH AND LEARN",
            Item("WATCH THE LAST GAME", lambda _: app.open_last_game(resume=False)),
            Item("RESUME THE LAST GAME", lambda _: app.open_last_game(resume=True)),
            Item(
                "WATCH THE BEST GAME",
                lambda _: app.watch(pilot.best_game()),
                "Found by the solver.",
            ),
            Item("LESSON: PINKY'S BUG", lambda _: app.teach(lessons.pinkys_bug())),
            Item("LESSON: LEVEL 256", lambda _: app.teach(lessons.level_256())),
        )

    def controls(self) -> Page:
        return Page("CONTROLS", self._page("").items, CONTROLS)

    def _page(self, title: str, *items: Item) -> Page:
        return Page(title, [*items, Item("BACK", lambda _: self._app.menu.back())])

    def _link(self, label: str, page: PageMaker, help: str = "") -> Item:
        return Item(label, lambda _: self._app.menu.open(page), help)

    def _do(self, label: str, action: Action, help: str = "") -> Item:
        return Item(label, lambda _: self._app.act_from_menu(action), help)

    def _setting(self, label: str, name: str, help: str = "") -> Item:
        value = getattr(self._app.settings, name)
        return Item(
            label,
            lambda way: self._app.set_setting(name, turned(CHOICES[name], value, way)),
            help,
            _word(value),
        )

    def _option(self, label: str, name: str, help: str = "") -> Item:
        value, values = self._app.store.option(name), OPTIONS[name][1]

        def act(way: int) -> None:
            # The volume stops at its ends: one press must not go from silent to loudest.
            if name != "volume" or value + way in values:
                self._app.set_option(name, turned(values, value, way))

        return Item(label, act, help, _word(value))

    def _choose_maze(self, at_random: bool) -> None:
        from cabinet.mazes import STYLES, generate  # Most runs never need it.

        if at_random:
            maze = generate(random.randrange(1_000_000), random.choice(list(STYLES)))
        else:
            maze = Settings().maze
        self._app.set_setting("maze", maze)

    def _reset(self) -> None:
        for name in (*CHOICES, "maze"):
            self._app.set_setting(name, getattr(Settings(), name))
