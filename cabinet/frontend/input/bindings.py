"""The one table of what each key and pad button does, and a player's changes to it.

A button is known by its name: `W`, `ENTER`, `NUM 8`, or for a pad `PAD1 A` and `PAD2 D-PAD UP`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from cabinet.board import Direction
from cabinet.frontend.input.actions import Action, Device

PADS: Final = (1, 2, 3, 4)
MENU_KEY: Final = "ESC"
"""It cannot be rebound, so that the menu can always be reached."""

Changes = Mapping[str, Sequence[str]]
"""Maps an action's name to the buttons that replace its default ones."""


def on_pads(*names: str, pads: Iterable[int] = PADS) -> tuple[str, ...]:
    return tuple(f"PAD{pad} {name}" for pad in pads for name in names)


def device_of(button: str) -> Device:
    return Device.PAD if button.startswith("PAD") else Device.KEYS


def button_name(button: str) -> str:
    """A button as the screen names it: `Enter`, `Pad1 D-pad Up`, `F11` or `LB`."""
    return " ".join(
        word if len(word) < 3 and word != "UP" else word.capitalize() for word in button.split(" ")
    )


class Binding(NamedTuple):
    label: str
    buttons: tuple[str, ...]
    """Hints name the first key, or the first pad button."""
    help: str
    player: int | None = None
    """Whose pad it belongs to. Any other action's pad button works on every pad."""


def _steering(player: int, way: str, *keys: str) -> Binding:
    pad = on_pads(f"D-PAD {way}", f"STICK {way}", pads=(player, player + 2))
    return Binding(way.capitalize(), (*keys, *pad), f"Steers {way.lower()}.", player)


# Z and Q are in the places of W and A on a French keyboard.
_PLAYER_1: Final = {
    Action.UP: _steering(1, "UP", "UP", "NUM 8"),
    Action.DOWN: _steering(1, "DOWN", "DOWN", "NUM 2"),
    Action.LEFT: _steering(1, "LEFT", "LEFT", "NUM 4"),
    Action.RIGHT: _steering(1, "RIGHT", "RIGHT", "NUM 6"),
    Action.START1: Binding("Start 1", ("1", "NUM 1"), "Starts a game for one.", 1),
}
_PLAYER_2: Final = {
    Action.UP2: _steering(2, "UP", "W", "Z"),
    Action.DOWN2: _steering(2, "DOWN", "S"),
    Action.LEFT2: _steering(2, "LEFT", "A", "Q"),
    Action.RIGHT2: _steering(2, "RIGHT", "D"),
    Action.START2: Binding("Start 2", ("2",), "Starts a game for two.", 2),
}
_GAME: Final = {
    Action.CONFIRM: Binding(
        "Choose", ("ENTER", "SPACE", "NUM ENTER", *on_pads("A")), "Chooses, or resumes."
    ),
    Action.PLAY_OR_PAUSE: Binding("Pause", ("P", *on_pads("START")), "Pauses, or plays."),
    Action.MENU: Binding("Menu", (MENU_KEY, *on_pads("BACK")), "Opens the menu, or leaves it."),
    Action.BACK: Binding("Back", on_pads("B"), "Goes back a screen."),
    Action.COIN: Binding("Coin", ("5", "C", "NUM 5", *on_pads("L3")), "Puts in a coin."),
    Action.MUTE: Binding("Mute", ("M",), "Turns the sound off or on."),
    Action.FULLSCREEN: Binding("Fullscreen", ("F11",), "Fills the screen."),
    Action.NEW_GAME: Binding("New game", ("F2",), "Starts a new game, unless one is moving."),
    Action.TAKE_OVER: Binding("Practise", ("T",), "Practises a paused or finished game."),
    Action.REVIEW: Binding("Review", ("E", *on_pads("R3")), "Reviews a result, or practice."),
}
_PRACTICE: Final = {
    Action.FREEZE: Binding("Freeze", ("F", *on_pads("X")), "Freezes, or goes on."),
    Action.REWIND: Binding("Rewind", ("R", *on_pads("LB")), "Rewinds while it is held."),
    Action.JUMP_BACK: Binding("Back 3 s", ("B",), "Goes back three seconds of play."),
    Action.STEP_BACK: Binding("Step back", (",",), "Goes one frame back."),
    Action.STEP_ON: Binding("Step on", (".", *on_pads("RB")), "Goes one frame on."),
    Action.SLOWER: Binding("Slower", ("-", "NUM -"), "Slows down, as far as single steps."),
    Action.FASTER: Binding("Faster", ("=", "+", "NUM +"), "Speeds up, to four times."),
    Action.MARK: Binding("Mark", ("K",), "Keeps this moment."),
    Action.RETRY: Binding("Retry", ("L",), "Goes back to the last mark."),
    Action.NEXT_LEVEL: Binding("Next level", ("N",), "Skips to the next level."),
    Action.PREVIOUS_LEVEL: Binding("Level back", ("V",), "Goes back a level."),
    Action.GO_TO_LEVEL: Binding("Go to level", ("J",), "Goes to any level of a replay."),
    Action.NEXT_DEATH: Binding("Next death", ("H",), "Skips to the next death in a replay."),
    Action.XRAY: Binding("X-ray", ("X", *on_pads("Y")), "Turns the X-ray on or off."),
    Action.GHOST: Binding("One ghost", ("G",), "Picks the X-ray's ghost."),
    Action.PILOT: Binding("Autopilot", ("O",), "Turns the autopilot on or off."),
}
GROUPS: Final = {
    "Player 1": _PLAYER_1,
    "Player 2": _PLAYER_2,
    "Game and menus": _GAME,
    "Practice": _PRACTICE,
}
TABLE: Final = {action: each for group in GROUPS.values() for action, each in group.items()}

STEERING: Final = {
    Action[direction.name + suffix]: direction for suffix in ("", "2") for direction in Direction
}

IN_MENUS: Final = {
    MENU_KEY: Action.MENU,
    "ENTER": Action.CONFIRM,
    **{way.name: Action[way.name] for way in Direction},
    **{button: Action[way.name] for way in Direction for button in on_pads(f"D-PAD {way.name}")},
    **dict.fromkeys(on_pads("A"), Action.CONFIRM),
    **dict.fromkeys(on_pads("B"), Action.BACK),
}
"""These buttons always work in menus, whatever the player has rebound."""

# A cabinet's fire buttons send letters too, so practice moves to keys that no encoder sends.
MAME_KEYS: Final = {
    Action.UP2: ("R",),
    Action.DOWN2: ("F",),
    Action.LEFT2: ("D",),
    Action.RIGHT2: ("G",),
    Action.COIN: ("5", "6"),
    Action.CONFIRM: ("ENTER", "LCTRL", "A"),
    Action.MENU: (MENU_KEY, "TAB"),
    Action.REWIND: ("BACKSPACE",),
    Action.FREEZE: ("F3",),
    Action.XRAY: ("F4",),
    Action.GHOST: ("F5",),
    Action.MARK: ("F6",),
    Action.RETRY: ("F7",),
    Action.PREVIOUS_LEVEL: ("F8",),
    Action.GO_TO_LEVEL: ("F9",),
}


def full_label(action: Action) -> str:
    binding = TABLE[action]
    return (
        f"Player {binding.player} {binding.label.lower()}" if action in STEERING else binding.label
    )


class Bindings:
    """The table with a player's changes. No button has two actions."""

    def __init__(self, changes: Changes | None = None) -> None:
        self.changes = {name: list(buttons) for name, buttons in (changes or {}).items()}
        changed = [action for action in TABLE if action.name in self.changes]
        self._chosen = {
            button: action for action in changed for button in self.changes[action.name]
        }
        usual = {
            button: action
            for action, binding in TABLE.items()
            if action not in changed
            for button in binding.buttons
        }
        self._actions = usual | self._chosen | {MENU_KEY: Action.MENU}
        self._buttons: dict[tuple[Action, Device], list[str]] = {}
        for button, action in self._actions.items():
            self._buttons.setdefault((action, device_of(button)), []).append(button)

    @classmethod
    def mame(cls) -> "Bindings":
        """MAME's layout, which arcade encoders send. The pads stay as they are."""
        usual = cls()
        return cls(
            {
                action.name: [*keys, *usual.buttons(action, Device.PAD)]
                for action, keys in MAME_KEYS.items()
            }
        )

    @property
    def is_arcade_layout(self) -> bool:
        """Whether the keys come from an arcade encoder, whose second stick sends R."""
        return self.action("R") in STEERING

    def action(self, button: str) -> Action | None:
        return self._actions.get(button)

    def buttons(self, action: Action, device: Device) -> list[str]:
        return self._buttons.get((action, device), [])

    def name(self, action: Action, device: Device) -> str:
        """What a hint calls the action's first button, or "" if the device has none."""
        buttons = self.buttons(action, device)
        if device is Device.PAD:
            pad = f"PAD{TABLE[action].player or 1} "
            buttons = [each.removeprefix(pad) for each in buttons if each.startswith(pad)]
        return button_name(buttons[0]) if buttons else ""

    def is_chosen(self, button: str) -> bool:
        """Whether the player gave this button an action that it does not usually have."""
        action = self._chosen.get(button)
        return action is not None and button not in TABLE[action].buttons

    def clashes(self, action: Action, button: str) -> list[Action]:
        """The other actions that would lose `button` if it were bound to this one."""
        owners = (self.action(each) for each in _same_buttons(action, button))
        return list(dict.fromkeys(each for each in owners if each and each is not action))

    def rebound(self, action: Action, button: str) -> "Bindings":
        """New bindings, in which `button` is the action's only key or only pad button."""
        taken = _same_buttons(action, button)
        other = Device.KEYS if device_of(button) is Device.PAD else Device.PAD
        changes = {
            name: [each for each in buttons if each not in taken]
            for name, buttons in self.changes.items()
        }
        return Bindings(changes | {action.name: [*taken, *self.buttons(action, other)]})

    def keeps_menu_reachable(self) -> bool:
        """Whether every pad can still open the menu."""
        return len(self.buttons(Action.MENU, Device.PAD)) >= len(PADS)


def _same_buttons(action: Action, button: str) -> tuple[str, ...]:
    if device_of(button) is Device.PAD and TABLE[action].player is None:
        return on_pads(button.partition(" ")[2])
    return (button,)
