"""What needs no homeserver: rendering, who may do what, the configuration and imports."""

import json

import pytest
from click.testing import CliRunner

from wordhall.api import Keys, Span, Style, Text, view
from wordhall.cli import main
from wordhall.cli.config import load_config
from wordhall.platforms.matrix.events import text_of
from wordhall.platforms.matrix.render import as_edit, render
from wordhall.platforms.matrix.state import RoomState

TABLE = (
    '[matrix.main]\nurl = "https://hall.test"\nuser = "@bot:hall.test"\npassword = "x"\nrooms = ["#Games:hall.test"]\n'
)


def test_a_name_stays_text_and_pings_nobody():
    (content,) = render(view(Span("<b>@room @ann:x https://x", Style.NAME), Span("&", Style.STRONG)))
    assert content["formatted_body"].replace("\u200b", "") == "&lt;b&gt;@room @ann:x https://x<strong>&amp;</strong>"
    assert not any(live in json.dumps(content) for live in ("@room", "@ann", "://"))
    edit = as_edit(content, "$board")
    assert edit["m.mentions"] == edit["m.new_content"]["m.mentions"] == {}


def test_a_link_stays_whole_and_a_spoiler_stays_hidden():
    (content,) = render((Text((Span("https://x/s/1"),), link=True), Keys("Q", "", "", spoiler=True)))
    assert content["body"] == "https://x/s/1"
    assert "<span data-mx-spoiler>Right place: Q" in content["formatted_body"]


def test_a_long_view_is_split_and_loses_nothing():
    contents = render(view("🟩 " * 9000))
    assert sum(content["body"].count("🟩") for content in contents) == 9000
    assert all(len(json.dumps(as_edit(content, "$board"))) * 4 / 3 < 60_000 for content in contents)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ({"body": "> <@a:x> one\n> two\n\ncat", "m.relates_to": {"m.in_reply_to": {}}}, "cat"),
        ({"body": "> cot > cog", "m.relates_to": {"m.in_reply_to": {}}}, "> cot > cog"),
        ({"body": "A: a > b", "formatted_body": "<a href='matrix:u/a:x?action=chat'>A</a>: a &gt; b"}, "@a:x: a > b"),
        ({"body": "cat", "formatted_body": '<mx-reply><a href="https://matrix.to/#/@a:x">A</a></mx-reply>cat'}, "cat"),
        ({"body": None}, ""),
    ],
)
def test_what_was_written(content, text):
    assert text_of(content) == text


def room_with(*events):
    state = RoomState("!room")
    members = [("m.room.member", {"membership": "join"}, user) for user in ("@bot:x", "@ann:x")]
    for kind, content, key in [*members, *events]:
        state.apply({"type": kind, "content": content, "state_key": key, "sender": "@ann:x"})
    return state


@pytest.mark.parametrize(
    "event",
    [
        ("m.room.member", {"membership": "invite"}, "@bob:x"),
        ("m.room.member", {"membership": "leave"}, "@bob:x"),
        ("m.room.member", {"membership": "leave"}, "@ann:x"),
        ("m.room.join_rules", {"join_rule": "public"}, ""),
        ("m.room.history_visibility", {"history_visibility": "world_readable"}, ""),
    ],
)
def test_what_ends_a_private_chat(event):
    assert (room_with().partner_of("@bot:x"), room_with(event).partner_of("@bot:x")) == ("@ann:x", None)


def test_a_level_too_low_to_speak():
    state = room_with(("m.room.power_levels", {"users": {"@ann:x": "-1"}}, ""))
    assert (state.may_speak("@ann:x"), state.may_speak("@bot:x")) == (False, True)


def test_a_board_scrolls_out_of_sight():
    state = room_with()
    state.follow("$board")
    for _ in range(13):
        assert state.is_in_sight("$board")
        state.apply({"type": "m.room.message", "content": {"body": "hm"}})
    assert not state.is_in_sight("$board")


def run(folder, table, *arguments):
    (folder / "wordhall.toml").write_text(table)
    return CliRunner().invoke(main, [*arguments, "--config", str(folder / "wordhall.toml")]).output


def test_the_keys_lie_beside_the_configuration(tmp_path):
    assert str(tmp_path / "matrix-keys") in run(tmp_path, TABLE, "check")
    assert load_config(tmp_path / "wordhall.toml").matrix["main"].key_folder == tmp_path / "matrix-keys"


@pytest.mark.parametrize(
    ("line", "advice"), [('scramble = ["#other:x"]', "in rooms too"), ('masters = ["ann"]', "a whole Matrix id")]
)
def test_mistakes_in_the_table(tmp_path, line, advice):
    assert advice in run(tmp_path, TABLE + line, "check")


def test_an_import_takes_ids_and_no_names(tmp_path):
    def imported(name):
        (scores := tmp_path / "scores.csv").write_text(f"name,score\n{name},5\n")
        return run(tmp_path, TABLE, "import", "scores", str(scores), "--server", "main", "--room", "#games:hall.test")

    assert "write an id" in imported("ann")
    assert "matrix.main" in imported("@ann:hall.test")
