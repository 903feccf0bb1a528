"""The one spelling of `Rules` as words, for replays, flags, links and the screen."""

from dataclasses import fields, replace
from typing import Any, Final

from cabinet.board import ARCADE_RULES, Rules
from cabinet.formats.files import quoted

RULE_NAMES: Final = tuple(field.name for field in fields(Rules))

_WORDS: Final = {
    **dict.fromkeys(("true", "on", "yes"), True),
    **dict.fromkeys(("false", "off", "no"), False),
    "none": None,
}


def parse_rule(name: str, word: str) -> Any:
    """The value that `word` spells for the rule `name`, or a ValueError that says why not.

    `arcade` spells the arcade's own value of any rule. Characters are parted by commas or spaces.
    """
    if name not in RULE_NAMES:
        raise ValueError(f"there is no rule {quoted(name)}: the rules are {', '.join(RULE_NAMES)}")
    plain = word.strip().lower()
    if plain == "arcade":
        return getattr(ARCADE_RULES, name)
    return getattr(replace(ARCADE_RULES, **{name: _value(name, plain)}), name)


def rule_word(value: object) -> str:
    """A rule's value as `parse_rule` reads it."""
    if isinstance(value, tuple):
        return " ".join(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def rule_words(rules: Rules) -> dict[str, str]:
    """The rules that differ from the arcade's, as words, in the order of `RULE_NAMES`."""
    return {
        name: rule_word(getattr(rules, name))
        for name in RULE_NAMES
        if getattr(rules, name) != getattr(ARCADE_RULES, name)
    }


def _value(name: str, word: str) -> Any:
    """What is neither a number nor a truth value stays text, for `Rules` to refuse."""
    if name == "characters":
        return tuple(part[:40] for part in word.replace(",", " ").split()[:5])
    word = word[:40]
    for number in (int, float):
        try:
            return number(word)
        except ValueError:
            continue
    return _WORDS.get(word, word)
