"""Whatever a view holds stays text and fits, and what an operator writes is checked."""

import pytest
from pydantic import ValidationError

from tests.telegram.standin import parse, units
from wordhall.api import Button, Command, Entry, LetterGrid, Post, Room, Span, Style, Table, view
from wordhall.cli.config import Config
from wordhall.platforms.telegram.ids import TelegramIds
from wordhall.platforms.telegram.render import render

NAMES = ["@everyone", "evil.com", "https://x.y", "tg://user?id=1", "/forgetme_confirm", "#tag", "<b>&amp;</i>"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_only_text(name):
    (draft,) = render(view(Span(name, Style.NAME), Table(name, (Entry(name, name),))), ())
    text, live = parse(draft.html)
    assert (text.replace("\u200b", "").count(name), live) == (4, [])


def test_commands_are_shown_with_a_slash():
    commands = [Command(name, "", print) for name in ("set", "set prefix")]
    shown = [
        render(view(Span(typed, Style.COMMAND)), commands)[0].html for typed in ("w!set prefix", "!set prefix <x>")
    ]
    assert shown == ["/set_prefix", "<code>/set_prefix &lt;x&gt;</code>"]


@pytest.mark.parametrize("spans", [[Span("😀<&" * 3000, Style.STRONG)], [Span("word", Style.STRUCK), Span(",")] * 2000])
def test_a_long_view_is_split_into_whole_messages(spans):
    *drafts, photo = render(view(LetterGrid((("A",),)), spans, Button("Go", "go")), ())
    texts = [parse(draft.html)[0] for draft in (*drafts, photo)]
    assert "".join(texts).replace("\n", "") == "A" + "".join(span.text for span in spans)
    assert max(map(units, texts)) <= 4096
    assert (bool(photo.grid), units(texts[-1]) <= 1024, len(photo.buttons)) == (True, True, 1)


async def test_a_button_too_long_for_its_data_still_works(bot, group, alice):
    room = Room("telegram", str(group.id), "1", "", "")
    button = Button("Go", "help" + " " * 70 + "wordle")
    await bot.after(bot.platform.deliver(Post(1, "telegram", room, view=view("Well?", button))))
    await bot.press(alice, group.said[0], "Go")
    assert "/wordle_hard" in group.shown


def test_an_operator_writes_ids():
    assert Config(telegram={"token": "x", "scramble": [-5, "-6/7"]}).telegram.autostart == {"scramble": ("-5", "-6/7")}
    with pytest.raises(ValidationError, match="should be a group's id"):
        Config(telegram={"token": "x", "scramble": ["@games"]})
    ids = TelegramIds("telegram")
    assert (ids.room("-1005", "1").key, ids.accounts("77")[0].id) == ("telegram -1005 1", "77")
    with pytest.raises(ValueError, match="write the user's id"):
        ids.accounts("alice")
    with pytest.raises(ValueError, match="/id in the group"):
        ids.room("Puzzlers", "1")
