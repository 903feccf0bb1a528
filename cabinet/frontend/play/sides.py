"""What the cabinet's sides say: how to play, the top ten, and the settings."""

from collections.abc import Collection
from typing import Final

from cabinet.board import Rules, Settings, screen
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.panel import Block, Heading, Table, Text
from cabinet.render import atlas, palette

_BLINKY: Final = ("ghost-right-0", 0x01)
_BLUE_GHOST: Final = ("blue-0", 0x11)


def how_to_play(ui: Ui) -> tuple[Block, ...]:
    steering = {
        Device.KEYS: "the arrows" if ui.input.name(Action.UP) == "Up" else "your keys",
        Device.PAD: "the d-pad or the stick",
        Device.TOUCH: "a swipe",
    }[ui.input.device]
    if ui.input.bindings.is_arcade_layout:
        steering = "the stick"
    return (
        Heading("How to play"),
        Text(
            f"Steer with {steering}, and eat every dot.", icon=("pacman-wide-right", screen.YELLOW)
        ),
        Text("Keep away from the ghosts.", icon=_BLINKY),
        Text("A big dot turns them blue. Then eat them!", icon=_BLUE_GHOST),
        Text("Fruit is worth extra points.", icon=("cherry", atlas.FRUITS["cherry"])),
    )


def top_ten(ui: Ui, key: str, new: Collection[Entry] = ()) -> tuple[Block, ...]:
    """The entries in `new` stand out."""
    entries = ui.library.top_ten(key)
    if not entries:
        return Heading("Top ten"), Text("No scores yet. Be the first!", palette.GREY)
    rows = [
        (str(place), each.name, f"{each.score.points:,}") for place, each in enumerate(entries, 1)
    ]
    keys = [each.key for each in new]
    highlighted = [index for index, each in enumerate(entries) if each.key in keys]
    return Heading("Top ten"), Table(tuple(rows), highlighted=tuple(highlighted))


def changed_rules(rules: Rules) -> list[str]:
    changes = rules.changes()
    chip = ["speed-up chip"] if changes.pop("speed_up", None) else []
    return chip + [f"{name.replace('_', ' ')} {word}" for name, word in changes.items()]


def changed_settings(ui: Ui, settings: Settings, speed: int) -> tuple[Block, ...]:
    """How a game differs from the factory's, if it does."""
    words = [f"{name} {word}" for name, word in settings.changes().items()]
    if speed != 100:
        words.append(f"speed {speed}%")
    if (maze := ui.maze_name(settings)) != "Arcade":
        words.append(f"maze {maze.lower()}")
    return as_sentence(words + changed_rules(settings.rules))


def as_sentence(words: list[str]) -> tuple[Block, ...]:
    return (Text(f"{', '.join(words).capitalize()}.", palette.PINK),) if words else ()
