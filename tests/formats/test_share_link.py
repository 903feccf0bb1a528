"""Text packed into a link. Expected values follow from docs/reference/web.md."""

import base64
import random
import tracemalloc
import zlib

import pytest

from cabinet.formats.share_link import MAX_PACKED, MAX_TEXT, pack, unpack


@pytest.mark.parametrize("length", range(8))
def test_text_comes_back_whole_even_with_the_end_of_a_sentence_after_it(length):
    text = "déjà\n" + "abcdefgh"[:length]
    packed = pack(text)
    assert packed.replace("-", "").replace("_", "").isalnum()
    assert unpack(packed) == unpack(packed + ").") == text


def test_a_link_that_is_cut_anywhere_or_is_not_base64_is_refused():
    packed = pack("cabinet-replay 1\n" + "4 left\n" * 20)
    for damaged in (*(packed[:end] for end in range(len(packed))), "é", "<b>", packed.lower()):
        with pytest.raises(ValueError, match="damaged or cut short"):
            unpack(damaged)


def test_a_small_link_that_unpacks_to_something_huge_is_refused_in_little_memory():
    packed = base64.urlsafe_b64encode(zlib.compress(bytes(40 * MAX_TEXT))).decode()
    assert len(packed) < MAX_PACKED
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit of 1 MB"):
        unpack(packed)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * MAX_TEXT


def test_no_link_is_made_that_would_be_refused():
    assert len(unpack(pack("x" * MAX_TEXT))) == MAX_TEXT
    with pytest.raises(ValueError, match="limit of 1 MB"):
        pack("x" * (MAX_TEXT + 1))
    with pytest.raises(ValueError, match="limit of 60,000 characters"):
        pack(random.Random(1).randbytes(MAX_PACKED).hex())
    with pytest.raises(ValueError, match="limit of 60,000 characters"):
        unpack("A" * (MAX_PACKED + 1))
