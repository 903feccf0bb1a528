"""Long jobs as generators, so that a window can run a little of one in each frame."""

from collections.abc import Generator
from typing import Any, TypeVar

Result = TypeVar("Result")

Work = Generator[Any, None, Result]
"""A job that yields after every millisecond or so, and returns its result.

It yields its progress from 0 to 1, or None if it cannot tell.
"""


def finish(work: Work[Result]) -> Result:
    """Run a job to its end."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
