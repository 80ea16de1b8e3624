from hypothesis import given
from hypothesis import strategies as st

from tdfkit.game.needles import GRAM, Needles

# Several of these share their low five bits, or are a letter's distance from the edges of A to Z.
LETTERS = st.sampled_from([bytes([byte]) for byte in b"aAzZ!@[`{\xe1\xc1"])
WORDS = st.lists(LETTERS, min_size=GRAM, max_size=9).map(b"".join)


@given(st.data(), st.lists(WORDS, min_size=1, max_size=4))
def test_one_pass_finds_what_searching_for_each_does(data, words):
    text = b"".join(data.draw(st.lists(LETTERS | st.sampled_from(words).map(bytes.swapcase), max_size=8)))
    needles = [word.lower() for word in words]
    assert Needles(needles).found_in(text) == {needle for needle in needles if needle in text.lower()}
