"""The types of settings and rules: which values each may have, and how they are spelled.

A field is declared once, as `name: Annotated[int, WholeNumber(0, 4, "its help")] = default`. Its
flag, its name in a link, its line in a replay and its key in a study all come from that.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from inspect import get_annotations
from typing import Any, ClassVar


def either(words: list[str]) -> str:
    """As in "1, 2 or 3"."""
    return f"{', '.join(words[:-1])} or {words[-1]}"


class Parameter(ABC):
    """One setting or rule. `parse` and `check` raise a ValueError that says what it must be."""

    name: str
    default: Any
    placeholder: str
    """What stands for its value in a command's help."""
    allowed: str
    """Its values, in words that follow "must be"."""
    choices: tuple[Any, ...] = ()
    """Its values in order, where a menu can go through them."""

    def __init__(self, help: str) -> None:
        self.help = help

    @abstractmethod
    def check(self, value: object) -> Any:
        """A Python value in its standard form, so that equal settings are spelled alike."""

    def parse(self, text: str) -> Any:
        """The value that the text spells, in any case. `arcade` spells the default."""
        word = text.strip().lower()
        return self.default if word == "arcade" else self.check(self._read(word))

    def spell(self, value: Any) -> str:
        """The text that `parse` reads as this value."""
        return str(value).lower()

    def _read(self, word: str) -> object:
        """A word that spells no value stays text, for `check` to refuse."""
        for number in (int, float):
            with suppress(ValueError):
                return number(word)
        return word

    def _error(self, value: object) -> ValueError:
        return ValueError(f"{self.name} must be {self.allowed}, not {value!r:.42}")


class OneOf(Parameter):
    def __init__(self, choices: tuple[Any, ...], help: str) -> None:
        super().__init__(help)
        self.choices = choices
        words = [self.spell(value) for value in choices]
        self.placeholder, self.allowed = "|".join(words), either(words)

    def check(self, value: object) -> Any:
        if isinstance(value, bool | float) or value not in self.choices:
            raise self._error(value)
        return self.choices[self.choices.index(value)]

    def parse(self, text: str) -> Any:
        word = text.strip().lower().lstrip("0")
        for value in self.choices:
            if word == self.spell(value):
                return value
        raise self._error(text)


class Level(OneOf):
    def __init__(self, help: str) -> None:
        super().__init__(tuple(range(1, 257)), help)
        self.placeholder, self.allowed = "N", "1 to 256"


class WholeNumber(Parameter):
    def __init__(self, least: int, most: int, help: str, placeholder: str = "N") -> None:
        super().__init__(help)
        self.least, self.most, self.placeholder = least, most, placeholder
        self.allowed = f"a whole number from {least} to {most}"

    def check(self, value: object) -> int:
        if type(value) is bool or not (isinstance(value, int) and self.least <= value <= self.most):
            raise self._error(value)
        return value


class Seconds(Parameter):
    """A time, or None for the level's own."""

    placeholder = "SECONDS"
    allowed = "a number from 0 to 600"

    def check(self, value: object) -> float | None:
        if value is None:
            return None
        if type(value) is bool or not (isinstance(value, int | float) and 0 <= value <= 600):
            raise self._error(value)
        return int(value) if value == int(value) else value

    def _read(self, word: str) -> object:
        return None if word == "none" else super()._read(word)


class OnOff(Parameter):
    placeholder = "true|false"
    allowed = "true or false"
    choices = (False, True)

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self._error(value)
        return value

    def _read(self, word: str) -> object:
        if word in ("true", "on", "yes", "1"):
            return True
        return False if word in ("false", "off", "no", "0") else word


class Declared:
    """The base of a frozen dataclass whose fields are annotated with their `Parameter`."""

    parameters: ClassVar[dict[str, Parameter]]
    """By name, in the order of the fields."""

    def __init_subclass__(cls) -> None:
        cls.parameters = dict(getattr(cls, "parameters", {}))
        for name, annotation in get_annotations(cls).items():
            for parameter in getattr(annotation, "__metadata__", ()):
                parameter.name, parameter.default = name, getattr(cls, name)
                cls.parameters[name] = parameter

    def __post_init__(self) -> None:
        for name, parameter in self.parameters.items():
            if (value := getattr(self, name)) is not parameter.default:
                object.__setattr__(self, name, parameter.check(value))

    def changes(self) -> dict[str, str]:
        """The parameters that differ from their defaults, each as a replay spells it."""
        return {
            name: parameter.spell(getattr(self, name))
            for name, parameter in self.parameters.items()
            if getattr(self, name) != parameter.default
        }
