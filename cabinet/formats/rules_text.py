"""The one spelling of `Rules` as words, for replays, flags, links and the screen."""

from cabinet.board import Rules


def rule_words(rules: Rules) -> dict[str, str]:
    return rules.changes()
