"""Rules as words. The spellings are those of the released replay format, version 2."""

from dataclasses import fields

import pytest

from cabinet import Rules, Settings
from cabinet.board import OneOf, WholeNumber

CHANGED = Rules(ghosts=2, characters=("pinky", "random"), fright_seconds=1.5, up_bug=False)


def parse_rule(name, word):
    return Rules.parameters[name].parse(word)


def test_every_field_is_declared_but_those_that_are_not_words():
    assert list(Rules.parameters) == [field.name for field in fields(Rules)]
    others = {field.name for field in fields(Settings)} - set(Settings.parameters)
    assert others == {"maze", "rules", "staging"}


@pytest.mark.parametrize("setting", Settings.parameters.values(), ids=Settings.parameters)
def test_every_choice_of_a_setting_reads_back_from_its_spelling(setting):
    assert setting.default in setting.choices
    assert all(setting.parse(setting.spell(value).upper()) == value for value in setting.choices)


def test_only_changed_rules_are_spelled():
    assert Rules().changes() == {}
    assert CHANGED.changes() == {
        "ghosts": "2",
        "characters": "pinky random pinky random",
        "fright_seconds": "1.5",
        "up_bug": "false",
    }
    assert Rules(scatter_seconds=3.0).changes() == {"scatter_seconds": "3"}


def test_the_words_read_back_as_the_same_rules():
    words = CHANGED.changes()
    assert Rules(**{name: parse_rule(name, word) for name, word in words.items()}) == CHANGED


@pytest.mark.parametrize("name", Rules.parameters)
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
    ],
)
def test_a_bad_word_is_refused_with_its_cause(name, word, message):
    with pytest.raises(ValueError, match=message):
        parse_rule(name, word)


def test_a_parameter_can_stand_alone():
    volume = WholeNumber(0, 10).named("volume", 7)
    assert (list(volume.choices), volume.parse(" 3 ")) == (list(range(11)), 3)
    assert [volume.allows(value) for value in (10, 11, True, "3")] == [True, False, False, False]
    assert OneOf((0, 90)).named("rotation", 0).parse("0") == 0
    with pytest.raises(ValueError, match="volume must be a whole number from 0 to 10, not 'arc"):
        volume.parse("arcade")
