"""From `screen` to an open screen, and what that is good for."""

import asyncio
import re
from pathlib import Path

import pytest

from tests.kit import HOUR, MINUTE
from tests.screens.lounge import DEN, GAMES
from tests.screens.site import ENDED, LINK, SHUT, link_in, refusal
from wordhall.api import Barred, Renamed, User

GAMES_ALONE = "This screen is for the games alone."
ELSEWHERE = "You're in a game in another room. Finish that first."
on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


async def test_the_link_is_private_and_works_once_whatever_previews_it(bot, site):
    said = await bot.say("ann", "!screen")
    assert re.fullmatch(f"ann Your screen for #games.*\n{LINK}\n#games ann: I've sent you a link in private.", said)
    link = link_in(said)
    for method in ("HEAD", "GET", "GET"):
        preview = await site.fetch(link, method)
        assert (preview.status, dict(preview.cookies)) == (200, {})
    assert not re.search("ann|#games", await preview.text())
    ann = await site.open(link)
    assert ann.you["name"] == "ann"
    for method in ("GET", "POST"):
        late = await site.fetch(link, method)
        assert (late.status, dict(late.cookies)) == (410, {})
        assert "This link has been used" in await late.text()
    assert site.url + (await site.fetch(link, cookies=ann.cookies)).headers["Location"] == ann.url


@on_both_databases
async def test_of_those_who_open_a_link_at_the_same_moment_one_gets_the_screen(bot, site):
    link = link_in(await bot.say("ann", "!screen"))
    answers = await asyncio.gather(*(site.fetch(link, "POST") for _ in range(8)))
    assert sorted((each.status, len(each.cookies)) for each in answers) == [(303, 1)] + [(410, 0)] * 7


async def test_a_link_lasts_ten_minutes(bot, site):
    first, second = [link_in(await bot.say(name, "!screen")) for name in ("ann", "bob")]
    await bot.wait(10 * MINUTE - 1)
    assert (await site.fetch(first, "POST")).status == 303
    await bot.wait(1)
    assert [(await site.fetch(second, method)).status for method in ("GET", "POST")] == [410, 410]


async def test_no_secret_is_ever_stored_or_logged(bot, site, database, logs):
    links = [link_in(await bot.say("ann", "!screen")), link_in(await bot.worddle("bob"))]
    ann = await site.open(links[0])
    # The write-ahead log still has the posts that were sent and deleted.
    stored = b"".join(path.read_bytes() for path in Path(database).parent.glob("wordhall.db*") if path.is_file())
    assert b"Your screen for" in stored
    for secret in (*(link[-32:] for link in links), *ann.cookies.values()):
        assert secret.encode() not in stored and secret not in str(logs)


async def test_a_link_that_a_restart_caught_unsent_says_so(bot):
    bot.lounge.deliver = lambda post: None
    await bot.say("ann", "!screen")
    await bot.restart()
    assert "(A restart lost the link. Say !screen.)" in await bot.said()


async def test_a_link_is_no_cookie_and_a_cookie_no_link(bot, site, ann):
    ((name, secret),) = ann.cookies.items()
    link = link_in(await bot.say("bob", "!screen"))
    assert (await site.connect(ann.url, {name: link[-32:]})).closed_with == ENDED
    assert (await site.fetch(f"{ann.url}/{secret}", "POST")).status == 410


@on_both_databases
async def test_a_screen_lasts_twelve_hours_through_restarts(bot, site, ann):
    await bot.restart(after=12 * HOUR - 1)
    ann = await ann.again()
    await ann.starts("wordtwist")
    await bot.wait(1)
    assert await ann.closes() == ENDED
    assert (await ann.again()).closed_with == ENDED
    assert (await site.fetch(f"{ann.url}/page.json", cookies=ann.cookies)).status == 410


async def test_a_sixth_screen_ends_the_oldest(bot, site, ann):
    others = []
    for _ in range(5):
        await bot.wait(10)
        others.append(await site.open(await bot.say("ann", "!screen")))
    assert await ann.closes() == ENDED
    await others[0].starts("top10")


async def test_a_screen_has_no_chat(bot, ann):
    for line in ("hello", "!worddle"):
        assert refusal(await ann.say(line)) == refusal(await ann.say(line, private=True)) == GAMES_ALONE
    assert refusal(await ann.say("!worddle", game="worddle")) == "No game here took that."
    assert await bot.said() == ""
    await bot.say("bob", "a secret")
    await bot.say("bob", "!wordtwist")
    await ann.shows("ladder")
    assert {frame["type"] for frame in ann.frames} == {"hello", "ready", "panels", "answer"}


async def test_a_screen_has_no_staff_rights_and_none_of_its_owners_other_affairs(bot, site):
    await bot.say("op", "!economy on")
    op = await site.open(await bot.say("op", "!screen"))
    assert op.you["role"] == "player"
    for command in ("scramble", "botgle schedule on"):
        assert refusal(await op.press(command)) == "That command is for staff."
    for command in (
        "set prefix ^",
        "give op 5",
        "pay op 1",
        "mydata",
        "forgetme confirm",
        "link",
        "screen",
        "nonsense",
    ):
        assert refusal(await op.press(command)) == GAMES_ALONE
    await bot.worddle("bob")
    assert "Only staff, or a vote" in refusal(await op.press("wordquit"))
    assert await bot.said() == ""
    assert (await site.connect(f"{site.url}/r/hall", op.cookies)).closed_with == 4401


async def test_a_screen_has_no_other_room(bot, site, ann):
    den = await site.open(await bot.worddle("ann", DEN))
    await bot.wait(15)
    await den.shows("worddle", lambda screen: screen["grid"])
    assert (await site.connect(den.url, ann.cookies)).closed_with == ENDED
    move = {"match": den.panels["worddle"]["match"], "move": {"kind": "words", "words": ["cat"]}}
    assert refusal(await ann.ask(**move)) == "That game is over."
    assert refusal(await ann.say("cat", game="worddle")) == "No game here took that."
    assert refusal(await ann.press("wordquit")) == "There is no game to quit."
    assert refusal(await ann.press("worddle")) == ELSEWHERE
    assert "worddle" not in ann.panels and await bot.said() == ""
    assert (await den.ask(**move))["accepted"]


async def test_the_welcome_to_a_worddle_carries_a_link(bot, site):
    await bot.worddle("ann")
    await bot.wait(15)
    welcome = await bot.say("bob", "!worddle")
    assert re.match(f"(?s)bob You're in the Worddle.*on a screen:\n{LINK}\n#games bob joined the Worddle.$", welcome)
    bob = await site.open(welcome)
    assert await bob.does("worddle", "words", words=["cat"]) == "Accepted: cat."


@pytest.mark.parametrize("web", ["none", "without a url", "retired"])
async def test_without_an_address_the_operator_is_told_what_to_set(start_bot, site, web):
    if web == "without a url":
        del site.options["url"]
    bot = await start_bot(web=web != "none")
    if web == "retired":
        bot.site = None
        await bot.restart(after=10 * MINUTE)
    assert "Whoever runs the bot must set url in its [web] table." in await bot.say("ann", "!screen")
    assert "screen" not in await bot.worddle("ann")


async def test_in_private_it_is_for_the_room_last_played_in(bot, site):
    assert "Ask for it in the room" in await bot.say("ann", "screen", None)
    await bot.say("ann", "!top10", DEN)
    ann = await site.open(await bot.say("ann", "screen", None))
    assert (await (await site.fetch(f"{ann.url}/page.json", cookies=ann.cookies)).json())["room"] == "den"


async def test_screens_without_the_hall(start_bot, site):
    site.options["hall"] = False
    bot = await start_bot()
    assert site.printed == f"Screens are served at {site.url}/\n"
    for path in ("/", "/r/hall", "/r/hall/socket", "/r/hall/page.json", "/name", "/staff/any"):
        assert [(await site.fetch(site.url + path, method)).status for method in ("GET", "POST")] == [404, 404]
    ann = await site.open(await bot.say("ann", "!screen"))
    page = await (await site.fetch(ann.url)).text()
    needed = re.findall(r'(?:href|src)="(/[^"]+)"', page)
    assert {(await site.fetch(site.url + path)).status for path in [*needed, "/healthz"]} == {200}
    await ann.starts("wordtwist")
    assert (await bot.said()).startswith("#games WordTwist: ")


async def test_a_screen_is_shut_while_its_owner_is_away_or_ignored(bot, ann):
    await ann.starts("wordtwist")
    bot.lounge.absent.add("ann")
    await ann.send(command="hint")
    assert await ann.closes() == SHUT
    assert (await ann.again()).closed_with == SHUT
    bot.lounge.absent.clear()
    ann = await ann.again()
    assert (await bot.state("wordtwist"))["revealed"] == 0
    await bot.say("op", "!ignore ann 10m")
    assert await ann.closes() == SHUT
    await bot.wait(10 * MINUTE)
    await (await ann.again()).does("ladder", "hint")


async def test_a_screen_obeys_the_rooms_switches(bot, ann):
    await bot.say("op", "!set wordtwist off")
    assert refusal(await ann.press("wordtwist")) == "WordTwist is off in #games."
    await bot.say("op", "!set all off")
    assert refusal(await ann.press("wordle")).startswith("I'm switched off in #games")
    await bot.say("op", "!set all on")
    await ann.starts("wordle")


async def test_a_kick_ends_that_rooms_screens_and_links_and_no_others(bot, site, ann):
    den, bob = [await site.open(await bot.say(name, "!screen", room)) for name, room in (("ann", DEN), ("bob", GAMES))]
    unopened = link_in(await bot.say("ann", "!screen"))
    await bot.submit(Barred(User("ann", "ann"), "club", "#games"))
    assert await ann.closes() == ENDED
    assert (await site.fetch(unopened, "POST")).status == 410
    await den.starts("top10")
    await bob.starts("top10")


async def test_forgetme_ends_a_screen(bot, ann):
    await bot.say("ann", "!forgetme")
    await bot.say("ann", "!forgetme confirm")
    assert await ann.closes() == ENDED


async def test_a_screen_cannot_flood_the_room_by_starting_games(bot, ann):
    answers = [await ann.press(command) for command in ("wordtwist", "wordquit") * 6]
    assert [answer["accepted"] for answer in answers] == [True] * 9 + [False] * 3  # `screen` was the first of ten
    assert refusal(answers[-1]) == "Not so fast! That didn't count."


async def test_logging_out_of_an_account_ends_its_screens(bot, ann):
    await bot.submit(Renamed(User("ann", "ann"), User("nick:ann", "ann", logged_in=False)))
    assert await ann.closes() == ENDED
