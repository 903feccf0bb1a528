"""The ways to say which switches are held: a `Switch`, a `Direction`, or a direction's name."""

from typing import Final, SupportsIndex, TypeAlias

from cabinet.board.output.enums import Direction

SwitchLike: TypeAlias = SupportsIndex | Direction | str

BITS: Final[dict[object, int]] = {
    **{bits: bits for bits in range(256)},
    **{way: way.switch.value for way in Direction},
    **{way.name.lower(): way.switch.value for way in Direction},
}
"""A `Switch` equals its number, so it is found here too."""


def switch_bits(switches: SwitchLike) -> int:
    """The switches as a plain byte. Anything that does not name switches is a ValueError."""
    try:
        return BITS[switches.lower() if isinstance(switches, str) else switches]
    except (KeyError, TypeError):
        wanted = "a Switch, a Direction, or 'up', 'down', 'left' or 'right'"
        raise ValueError(f"switches must be {wanted}, not {switches!r:.40}") from None
