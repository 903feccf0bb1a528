"""Settings: one page, in groups, for the next game, the sound, the screen and the controls."""

from dataclasses import replace
from functools import partial
from typing import Final

from cabinet.board import Rules, Settings
from cabinet.frontend.context import Ui
from cabinet.frontend.options import Options
from cabinet.frontend.saves.preferences import GeneratedMaze
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.frontend.settings.controls import open_controls
from cabinet.frontend.ui.panel import Text
from cabinet.frontend.ui.screen import Control, choice, spelled

_RECENT_MAZES: Final = 30
"""An older maze is listed only if it has a score."""


def open_settings(ui: Ui) -> None:
    ui.stack.open_menu("Settings", partial(_controls, ui))


def _controls(ui: Ui) -> list[Control]:
    arcade = ui.arcade
    groups = {
        "The next game": [
            _option(ui, "Speed", "game_speed", "%", wraps=False),
            _setting(ui, "Lives", "lives"),
            _setting(ui, "First level", "level", "Before 1 comes 256. Each has its own top ten."),
            _setting(ui, "Bonus", "bonus", "The score that earns one extra life."),
            _setting(ui, "Difficulty", "difficulty", "Hard skips some of the easier levels."),
            _setting(ui, "Coinage", "coinage", "Coins put in / credits given."),
            choice(
                "Speed-up chip",
                (False, True),
                arcade.settings.rules.speed_up,
                partial(arcade.choose, "speed_up"),
                help="Pac-Man is much faster, as in many real cabinets.",
            ),
            _maze(ui),
            Control("Earlier mazes", partial(_open_earlier_mazes, ui), help="With their scores."),
            Control("Factory settings", partial(_reset, ui), help="For all of this group."),
        ],
        "Sound": [_option(ui, "Volume", "volume", wraps=False), _option(ui, "Mute", "muted")],
        "Screen": [
            _option(ui, "Fullscreen", "fullscreen"),
            _option(ui, "Less flashing", "reduced_flashing"),
            _option(ui, "Ghost marks", "ghost_marks"),
            _option(ui, "Rotation", "rotation"),
            _option(ui, "Cocktail", "cocktail"),
        ],
        "Controls": [
            _option(ui, "Turn assist", "turn_assist"),
            Control("Keys and pads", partial(open_controls, ui), help="See them, or change them."),
        ],
    }
    return [each._replace(group=group) for group, listed in groups.items() for each in listed]


def _setting(ui: Ui, label: str, name: str, help: str = "") -> Control:
    values, value = Settings.parameters[name].choices, getattr(ui.arcade.settings, name)
    return choice(label, values, value, partial(ui.arcade.choose, name), help=help)


def _option(ui: Ui, label: str, name: str, unit: str = "", *, wraps: bool = True) -> Control:
    parameter, value = Options.parameters[name], getattr(ui.options, name)
    values = ui.platform.rotations if name == "rotation" else parameter.choices
    return choice(
        label,
        values,
        value if value in values else values[0],
        partial(ui.preferences.set_option, name),
        spell=lambda value: spelled(value) + unit,
        wraps=wraps,
        help=f"{parameter.help.capitalize()}.",
    )


def _reset(ui: Ui) -> None:
    for name in (*Settings.parameters, "maze"):
        ui.arcade.choose(name, getattr(Settings(), name))
    ui.arcade.choose("speed_up", False)
    ui.arcade.settings = replace(ui.arcade.settings, rules=Rules())
    ui.preferences.set_option("game_speed", Options().game_speed)


def _maze(ui: Ui) -> Control:
    arcade, mazes = ui.arcade, ui.saves.generated_mazes
    help = "Right makes a random maze. Left is the arcade's."
    if (maze := mazes.find(arcade.settings.maze)) is not None:
        help += f" {_how_to_make(ui, maze)}"
    return Control(
        "Maze",
        lambda: arcade.choose("maze", mazes.add_random()),
        value=ui.maze_name(arcade.settings),
        effect_of_left=lambda: arcade.choose("maze", Settings().maze),
        help=help,
    )


def _how_to_make(ui: Ui, maze: GeneratedMaze) -> str:
    if ui.platform.is_page:
        return f"Its link ends in ?maze={maze.seed}&style={maze.style}"
    return f"This one is: cabinet --maze {maze.style}-{maze.seed}"


def _open_earlier_mazes(ui: Ui) -> None:
    def choose(maze: GeneratedMaze) -> None:
        try:
            ui.arcade.choose("maze", maze.make())
        except ValueError as error:
            ui.notices.say(f"{str(error).capitalize()}.")

    scored, rows = " ".join(ui.library.top_tens()), []
    for age, maze in enumerate(ui.saves.generated_mazes.all()):
        if age < _RECENT_MAZES or maze.code in scored:
            key = top_ten_key(ui.arcade.settings, ui.options.game_speed, maze.code)
            best = ui.library.high_score(key)
            detail = f"Best: {best:,}" if best else "No score with these settings"
            effect = ui.stack.closing(partial(choose, maze))
            rows.append(Control(maze.name, effect, detail=detail, help=_how_to_make(ui, maze)))
    words = () if rows else (Text("No random maze has been made yet."),)
    ui.stack.open_menu("Earlier mazes", lambda: rows, lambda: words)
