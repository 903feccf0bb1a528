"""The argument that names a pilot."""

import argparse


def pilot_name(word: str) -> str:
    """An argument type for a built-in pilot or `module:name`, which it imports now."""
    from cabinet.pilot import check_pilot

    try:
        return check_pilot(word)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
