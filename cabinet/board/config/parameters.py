"""The one way to declare a parameter: which values it may have, and how they are spelled.

A field of a `Declared` class is `name: Annotated[int, WholeNumber(0, 4, "its help")] = default`.
Its flag, its name in a link, its line in a replay and its key in a study all come from that.
A parameter that stands alone is `WholeNumber(0, 10, "its help").named("volume", 7)`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Final, Self

YES: Final = ("true", "on", "yes", "1")
NO: Final = ("false", "off", "no", "0")


def either(words: Iterable[str]) -> str:
    """The words as alternatives: "1, 2 or 3"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


class Parameter(ABC):
    """A setting, rule or option. `parse` and `check` raise a ValueError that says what it takes."""

    name: str
    default: Any
    placeholder: str
    """What stands for its value in a command's help."""
    allowed: str
    """Its values, in words that follow "must be"."""
    choices: Sequence[Any] = ()
    """Its values in order, where a menu can go through them."""
    default_word: str | None = None
    """A word that spells its default, as `arcade` does for a rule."""

    def __init__(self, help: str = "") -> None:
        self.help = help

    def named(self, name: str, default: object = None) -> Self:
        """Give this parameter its name and its default, and return it."""
        self.name, self.default = name, default
        return self

    @abstractmethod
    def check(self, value: object) -> Any:
        """A Python value in its standard form, so that equal settings are spelled alike."""

    def allows(self, value: object) -> bool:
        try:
            self.check(value)
        except ValueError:
            return False
        return True

    def parse(self, text: str) -> Any:
        """The value that the text spells, in upper or lower case."""
        word = text.strip().lower()
        return self.default if word == self.default_word else self.check(self._read(word))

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
    def __init__(self, choices: Sequence[Any], help: str = "") -> None:
        super().__init__(help)
        self.choices = choices
        self._by_word = {self.spell(value): value for value in choices}
        if isinstance(choices, range):
            self.placeholder, self.allowed = "N", f"{choices[0]} to {choices[-1]}"
        else:
            self.placeholder, self.allowed = "|".join(self._by_word), either(self._by_word)

    def check(self, value: object) -> Any:
        if isinstance(value, bool | float) or value not in self.choices:
            raise self._error(value)
        return self.choices[self.choices.index(value)]

    def parse(self, text: str) -> Any:
        word = text.strip().lower()
        for spelling in (word, word.lstrip("0")):
            if spelling in self._by_word:
                return self._by_word[spelling]
        raise self._error(text)


class WholeNumber(Parameter):
    def __init__(
        self, least: int, most: int | None, help: str = "", placeholder: str = "N"
    ) -> None:
        super().__init__(help)
        self.least, self.most, self.placeholder = least, most, placeholder
        if most is None:
            self.allowed = f"a whole number, {least} or more"
        else:
            self.allowed = f"a whole number from {least} to {most}"
            self.choices = range(least, most + 1)

    def check(self, value: object) -> int:
        if isinstance(value, int) and not isinstance(value, bool):
            if self.least <= value and (self.most is None or value <= self.most):
                return value
        raise self._error(value)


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
        return word in YES if word in YES + NO else word


class Declared:
    """The base of a frozen dataclass whose fields are annotated with their `Parameter`."""

    parameters: ClassVar[dict[str, Parameter]]
    """The fields' parameters by name, in order."""

    def __init_subclass__(cls, default_word: str | None = None) -> None:
        cls.parameters = dict(getattr(cls, "parameters", {}))
        for name, annotation in cls.__annotations__.items():
            for parameter in getattr(annotation, "__metadata__", ()):
                cls.parameters[name] = parameter.named(name, getattr(cls, name))
                parameter.default_word = default_word

    def __post_init__(self) -> None:
        for name, parameter in self.parameters.items():
            if (value := getattr(self, name)) is not parameter.default:
                object.__setattr__(self, name, parameter.check(value))

    def changes(self, base: Self | None = None) -> dict[str, str]:
        """The parameters that differ from their defaults, or from `base`'s, each as text."""
        return {
            name: parameter.spell(getattr(self, name))
            for name, parameter in self.parameters.items()
            if getattr(self, name) != getattr(base or type(self), name)
        }
