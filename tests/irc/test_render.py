import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.irc.clients import unformatted
from wordhall.api import (
    Bars,
    Button,
    Countdown,
    Entry,
    Keys,
    LetterGrid,
    Span,
    Style,
    Table,
    TileRow,
    Tiles,
    strong,
    text,
    view,
)
from wordhall.platforms.irc.link import encode
from wordhall.platforms.irc.render import render


def lines(*parts, limit=400):
    return [unformatted(line) for line in render(view(*parts), limit)]


@pytest.mark.parametrize("full_width", [False, True])
def test_a_grid_has_a_line_of_its_own_after_its_text(full_width):
    grid = LetterGrid((tuple("WSLR"), tuple("AIIN"), tuple("GBWS"), ("M", "S", "Y", "Qu")), full_width)
    assert lines("TIME FOR BOGGLE:", grid, "Go!") == ["TIME FOR BOGGLE: Go!", "W S L R / A I I N / G B W S / M S Y Qu"]


def test_a_post_with_tiles_is_one_line():
    board = Tiles((TileRow("BBBGG", "GEESE"), TileRow("GGGGG")))
    assert lines("alice", board, Keys("ES", "", "G")) == [
        "alice · ⬛⬛⬛🟩🟩 GEESE / 🟩🟩🟩🟩🟩 · Right place: E S · Not in the word: G"
    ]


def test_a_few_lines_of_text_stay_apart_and_many_are_packed():
    assert lines(text("one"), text("two"), text("three")) == ["one", "two", "three"]
    assert lines(text("One."), text("two"), text("three"), text("four")) == ["One. two · three · four"]


def test_a_table_is_packed_and_no_entry_is_cut():
    rows = tuple(Entry(f"player{n}", f"{n} points") for n in range(20))
    packed = lines(Table("Scores:", rows), limit=200)
    assert len(packed) == 3
    assert " · ".join(packed) == "Scores: " + " · ".join(row.plain() for row in rows)


def test_an_entry_that_ends_in_a_mark_is_still_set_apart():
    table = Table("Settings", (Entry("Prefix", "!"), Entry("Economy", "off")))
    assert lines(table) == ["Settings · Prefix: ! · Economy: off"]


def test_struck_words_differ_without_colour():
    entry = Entry("alice", "1 point", text("cat ", Span("dog", Style.STRUCK)))
    assert lines(Table("", (entry,))) == ["alice: 1 point (cat ~dog~)"]


def test_bars_are_one_line():
    assert lines(Bars("Wins:", (("1", 0), ("2", 1), ("3", 2)))) == ["Wins: 1: 0 · 2: 1 ███ · 3: 2 ██████"]


def test_buttons_and_countdowns_are_left_out():
    assert lines("Go.", Button("Join", "worddle"), Countdown(5)) == ["Go."]
    assert lines(Button("Join", "worddle")) == []


def test_a_style_carries_on_after_a_break():
    assert render(view(strong("aaaa bbbb cccc"), " dd"), 12) == ["\x02aaaa bbbb", "\x02cccc\x0f dd"]


def test_control_codes_in_text_are_not_passed_on():
    assert render(view("\x01ACTION a\r\nQUIT\x00 \x034red\ud800"), 400) == ["ACTION a QUIT 4red"]


def test_no_parameter_can_end_a_command_or_make_a_ctcp():
    assert encode("PRIVMSG", "#a\r\n", "\x01x\r\nQUIT :y\x00") == b"PRIVMSG #a :xQUIT :y\r\n"


spans = st.builds(Span, st.text("ab1 é🟩~\r\n\x01\x03", max_size=80), st.sampled_from(Style))


@settings(derandomize=True, deadline=None)
@given(st.lists(spans, min_size=1, max_size=6), st.integers(16, 60))
def test_lines_fit_their_limit_and_lose_nothing(parts, limit):
    rendered = render(view(parts), limit)
    assert all(0 < len(line.encode()) <= limit and not set(line) & set("\r\n\x01") for line in rendered)
    written = re.sub(r"[\s\x01\x03]", "", text(parts).plain())
    assert "".join(map(unformatted, rendered)).replace(" ", "") == written
