"""The one spelling of `Rules` as words, for replays, flags, links and the screen."""

from typing import Any, Final

from cabinet.board import Rules

RULE_NAMES: Final = tuple(Rules.parameters)


def parse_rule(name: str, word: str) -> Any:
    return Rules.parameters[name].parse(word)


def rule_word(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).lower()


def rule_words(rules: Rules) -> dict[str, str]:
    return rules.changes()
