"""Words for messages and reports."""


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count and its noun: "1 dot", "1,200 dots". `nouns` is an irregular plural: "lives"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {nouns or noun + 's'}"
