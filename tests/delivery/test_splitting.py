from hypothesis import given
from hypothesis import strategies as st

from wordhall.delivery.splitting import Splitter


def within(limit):
    return Splitter(lambda text: len(text.encode()) <= limit)


def test_it_breaks_between_pieces_then_between_words_then_between_characters():
    assert within(8).split(["a", "b", "one two three", "ñññññ"]) == ["a\nb", "one two", "three", "ññññ", "ñ"]


def test_it_ends_even_if_nothing_fits():
    assert within(0).split(["one two"]) == ["one two"]


@given(st.lists(st.text("aя🎉 ", max_size=40)), st.integers(4, 30))
def test_every_message_fits_and_only_spaces_are_lost(pieces, limit):
    messages = within(limit).split(pieces)
    assert all(len(message.encode()) <= limit for message in messages)
    assert "".join("".join(messages).split()) == "".join("".join(pieces).split())
