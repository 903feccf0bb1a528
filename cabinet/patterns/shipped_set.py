"""The patterns that come with Cabinet, for levels 1 to 255 at factory settings."""

from functools import cache
from importlib.resources import files

from cabinet.patterns.pattern import Pattern


@cache
def shipped_texts() -> dict[Pattern, str]:
    """Each pattern with its file's text, in the order of their first levels."""
    folder = files("cabinet.patterns") / "shipped"
    texts = [file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".pattern")]
    pairs = [(Pattern.parse(text), text) for text in texts]
    return dict(sorted(pairs, key=lambda pair: pair[0].levels))


def shipped(level: int) -> Pattern:
    """The pattern for a level from 1 to 255."""
    for pattern in shipped_texts():
        if level in pattern.levels:
            return pattern
    raise ValueError(f"there are patterns for levels 1 to 255, not for {level!r}")
