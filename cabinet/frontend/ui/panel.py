"""The words and controls beside the board, as plain data.

The window and the page each lay a `Panel` out once, for every screen. All text is in ordinary
sentence case. A `shade` is a palette index.
"""

from typing import NamedTuple

from cabinet.render import palette


class Text(NamedTuple):
    """A paragraph."""

    words: str
    shade: int = palette.WHITE
    icon: tuple[str, int] | None = None
    """A sprite's name and colour byte, to show before the words."""


class Heading(NamedTuple):
    words: str
    shade: int = palette.PINK


class Figure(NamedTuple):
    """A value in large type, under its label."""

    label: str
    value: str
    shade: int = palette.YELLOW
    is_record: bool = False
    """Whether to celebrate it. With the option for less flashing, nothing may flash."""


class Table(NamedTuple):
    """A column whose cells begin with digits is aligned on the right."""

    rows: tuple[tuple[str, ...], ...]
    header: tuple[str, ...] = ()
    highlighted: tuple[int, ...] = ()
    """The indices of rows that stand out."""


class Meter(NamedTuple):
    """A bar under its label, filled to `share`, from 0 to 1."""

    label: str
    share: float
    shade: int = palette.YELLOW


class Plot(NamedTuple):
    """Values from 0 to `top`, evenly spaced from left to right."""

    label: str
    values: tuple[float, ...]
    top: float
    top_label: str = ""
    left_label: str = ""
    right_label: str = ""
    marked: int | None = None
    """The index of a value that stands out."""
    trend: tuple[float, ...] = ()
    """If given, it is drawn as a line, and the values as bars."""


class Letters(NamedTuple):
    """Initials that are being entered. `place` is the letter under the cursor, or one past them."""

    letters: str
    place: int


Block = Text | Heading | Figure | Table | Meter | Plot | Letters


class Button(NamedTuple):
    """One of a screen's controls. A layout reports a press on it as a `Choose`."""

    label: str
    key: str = ""
    """The player's own key or pad button for it, if the device in use has one."""
    value: str | None = None
    """With a value, it has a left and a right arrow, whose `way` is -1 and 1."""
    detail: str = ""
    """A second line, under the label."""
    help: str = ""
    """Shown while the cursor or the pointer is on it."""
    group: str = ""
    """A heading, shown before the first of a run of buttons that have it."""
    repeats: bool = False
    """Whether holding it presses it again and again. A value's arrows always do."""
    is_destructive: bool = False


class Slider(NamedTuple):
    """A place in a replay. Places are from 0 to 1, and a layout reports a drag as `Scrub`."""

    position: float
    label: str = ""
    levels: tuple[float, ...] = ()
    deaths: tuple[float, ...] = ()
    marks: tuple[float, ...] = ()


class Sides(NamedTuple):
    """The cabinet's own sides, under its marquee. They are left out where there is no room."""

    left: tuple[Block, ...] = ()
    right: tuple[Block, ...] = ()


class Panel(NamedTuple):
    """With room, the title and the words are left of the board, and the buttons right of it."""

    title: str = ""
    words: tuple[Block, ...] = ()
    sides: Sides | None = None
    slider: Slider | None = None
    is_wide: bool = False
    """Whether it is a list or a plot, which shows no board and may use the whole width."""
    is_keyboard: bool = False
    """Whether the buttons are keys for entering initials, to be laid out as a grid."""

    # The toolkit fills in the rest.
    buttons: tuple[Button, ...] = ()
    cursor: int | None = None
    """The button that Enter would press. It is None where the stick steers, and not a cursor."""
    back: int | None = None
    """The button that leaves the screen, which should be in view however long the list is."""
    notices: tuple[str, ...] = ()
    """Messages for the player, which a layout must always show."""
