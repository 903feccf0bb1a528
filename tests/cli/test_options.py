"""The flags that commands share. The expected values are those that the flags' help gives."""

import argparse
from dataclasses import fields

import pytest

from cabinet import Rules, Settings
from cabinet.cli.options import add_settings_flags, settings_from, whole_number


def parse(*words):
    parser = argparse.ArgumentParser(exit_on_error=False)
    add_settings_flags(parser)
    return parser.parse_args(words)


def test_flags_change_only_the_settings_that_they_name():
    stored = Settings(lives=5, level=9, bonus=20000)
    assert settings_from(parse()) == Settings()
    assert settings_from(parse(), stored) == stored
    args = parse("--lives", "3", "--bonus", "None", "--coinage", "free")
    assert settings_from(args, stored) == Settings(level=9, bonus=None, coinage="free")


def test_a_bad_setting_is_refused_with_the_good_ones():
    with pytest.raises(argparse.ArgumentError, match="1, 2, 3 or 5, not '4'"):
        parse("--lives", "4")


@pytest.mark.parametrize("word", ["0", "9", "2.5", "two", ""])
def test_a_number_out_of_bounds_is_refused_with_the_bounds(word):
    assert whole_number(1, 8)("8") == 8
    with pytest.raises(argparse.ArgumentTypeError, match="from 1 to 8"):
        whole_number(1, 8)(word)


def test_every_rule_has_a_flag():
    parser = argparse.ArgumentParser()
    add_settings_flags(parser)
    for field in fields(Rules):
        assert f"--{field.name.replace('_', '-')}" in parser.format_help()


def test_rule_flags_lay_over_the_rules_of_the_base():
    stored = Settings(lives=5, rules=Rules(ghosts=2, ghost_speed=80, fright_seconds=3))
    words = "--ghost-speed 120 --no-up-bug --characters pinky,random --fright-seconds arcade"
    rules = Rules(ghosts=2, ghost_speed=120, up_bug=False, characters=("pinky", "random"))
    assert settings_from(parse(*words.split()), stored) == Settings(lives=5, rules=rules)


def test_a_bad_rule_is_refused_with_its_bounds():
    with pytest.raises(argparse.ArgumentError, match=r"--ghost-speed: .* 25 to 150, not 9"):
        parse("--ghost-speed", "9")
