"""Rules as words. The spellings are those of the released replay format, version 2."""

import pytest

from cabinet import Rules
from cabinet.formats.rules_text import RULE_NAMES, parse_rule, rule_words

CHANGED = Rules(ghosts=2, characters=("pinky", "random"), fright_seconds=1.5, up_bug=False)


def test_only_changed_rules_are_spelled():
    assert rule_words(Rules()) == {}
    assert rule_words(CHANGED) == {
        "ghosts": "2",
        "characters": "pinky random pinky random",
        "fright_seconds": "1.5",
        "up_bug": "false",
    }
    assert rule_words(Rules(scatter_seconds=3.0)) == {"scatter_seconds": "3"}


def test_the_words_read_back_as_the_same_rules():
    words = rule_words(CHANGED)
    assert Rules(**{name: parse_rule(name, word) for name, word in words.items()}) == CHANGED


@pytest.mark.parametrize("name", RULE_NAMES)
def test_arcade_spells_the_arcades_value_of_any_rule(name):
    assert parse_rule(name, " Arcade ") == getattr(Rules(), name)


def test_capitals_commas_and_on_or_off_are_read():
    assert parse_rule("characters", "Inky, CLYDE") == ("inky", "clyde", "inky", "clyde")
    assert (parse_rule("up_bug", "Off"), parse_rule("up_bug", "on")) == (False, True)


@pytest.mark.parametrize(
    ("name", "word", "message"),
    [
        ("ghosts", "5", "from 0 to 4, not 5"),
        ("ghosts", "on", "from 0 to 4"),
        ("fright_seconds", "nan", "from 0 to 600"),
        ("up_bug", "maybe", "true or false, not 'maybe'"),
        ("characters", "sue", "not 'sue'"),
        ("gravity", "1", "no rule 'gravity'"),
    ],
)
def test_a_bad_word_is_refused_with_its_cause(name, word, message):
    with pytest.raises(ValueError, match=message):
        parse_rule(name, word)
