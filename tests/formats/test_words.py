from cabinet.formats.words import plural


def test_only_a_count_of_one_takes_the_singular():
    assert [plural(n, "dot") for n in (0, 1, 1200)] == ["0 dots", "1 dot", "1,200 dots"]
    assert [plural(n, "life", "lives") for n in (1, 2)] == ["1 life", "2 lives"]
