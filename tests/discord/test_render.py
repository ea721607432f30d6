from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from wordhall.api import Button, Entry, Keys, LetterGrid, Span, Style, Table, text, view
from wordhall.delivery.buttons import button_id, read_button_id
from wordhall.platforms.discord.render import Abilities, escape
from wordhall.platforms.discord.render import render as render_translated
from wordhall.platforms.picture import alt_text, draw, side_of
from wordhall.words import Grid

GRID = LetterGrid(Grid("straeniqdghtooca").rows)
render = partial(render_translated, translate=str)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**a**_b_", r"\*\*a\*\*\_b\_"),
        ("||x||`", r"\|\|x\|\|\`"),
        ("<@&1>", r"\<@&1>"),
        ("@everyone", "@\u200beveryone"),
        ("# big", r"\# big"),
        ("[a](https://b)", "\\[a](https:\u200b//b)"),
        ("****", r"\*\*\*\*"),
    ],
)
def test_names_stay_text(name, shown):
    assert escape(name) == shown


def test_known_forms_stay_in_one_piece():
    (draft,) = render(view("Unscramble ---> ", Span("r e m", Style.LETTERS)), Abilities())
    assert draft.content == "`Unscramble ---> r e m`"


def test_a_daily_summary_is_a_spoiler():
    assert render(view(Keys("A", "", "", spoiler=True)), Abilities())[0].content == "||Right place: A||"


def test_long_output_is_split_within_the_limits_and_loses_nothing():
    rows = tuple(Entry(f"player{n}", "1 point", text("word " * 30)) for n in range(200))
    drafts = render(view("🎉" * 1500, " and " * 900, Table("Scores", rows)), Abilities())
    assert max(len(draft.content.encode("utf-16-le")) // 2 for draft in drafts) <= 2000
    assert max(sum(len(title + body) for title, body in draft.embeds) for draft in drafts) <= 6000
    assert max(len(body) for draft in drafts for _, body in draft.embeds) <= 4096
    assert sum(body.count("1 point") for draft in drafts for _, body in draft.embeds) == 200
    assert sum(draft.content.count("🎉") for draft in drafts) == 1500


def test_what_follows_a_table_stays_below_it():
    (draft,) = render(view("Over!", Table("Top", (Entry("a", "1"),)), "Next at noon."), Abilities())
    assert (draft.content, draft.embeds) == ("Over!", [("Top", "a: 1\nNext at noon.")])


def test_two_buttons_that_do_the_same_are_one():
    (draft,) = render(view("Go", Button("Stop", "wordquit"), Button("Quit", "wordquit")), Abilities())
    assert len(draft.buttons) == 1


def test_without_permissions_everything_is_text():
    (draft,) = render(view(GRID, Table("Top", (Entry("a", "1"),))), Abilities(embeds=False, files=False))
    assert (draft.picture, draft.embeds) == (None, [])
    assert "E  N  I  Qu" in draft.content
    assert draft.content.endswith("a: 1")


def test_commands_can_be_shown_as_slash_commands():
    can = Abilities(as_slash=lambda line: f"/{line}")
    assert render(view(Span("w!wordle stats", Style.COMMAND)), can)[0].content == "`/wordle stats`"


def test_a_button_is_read_back_from_its_id():
    button = Button("", "wordle board", private=True)
    assert read_button_id(button_id(button)) == button


def test_the_picture_and_its_alt_text():
    assert Image.open(BytesIO(draw(GRID))).size == (side_of(GRID),) * 2
    assert "Row 2: E N I Qu." in alt_text(GRID, str)
