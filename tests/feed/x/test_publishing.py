import re

import pytest

from wordhall.api import LetterGrid, User
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.network import Action, Draft
from wordhall.platforms.feed.x.text import weight

GRID = LetterGrid((("A", "Qu"), ("C", "D")), full_width=True)


async def texts(world):
    return [post.text for post in await world.published()]


async def insist(x, draft):
    for _ in range(20):
        try:
            return await x.publish(draft)
        except Later:
            x.hall.clock.time += 8
    raise AssertionError("it never got out")


@pytest.mark.parametrize(("text", "expected"), [("cat", 3), ("Ａ Ｂ", 5), ("🎲", 2), ("cafe\u0301", 4), ("—…", 3)])
def test_weight(text, expected):
    assert weight(text) == expected


async def test_the_longest_post_that_fits_can_be_repeated(x, world):
    text = "Ａ" * 135 + "a"
    assert x.fits(Draft("", text))
    assert not x.fits(Draft("", text + "a"))
    await x.publish(Draft("1", text))
    await x.publish(Draft("2", text))
    assert [weight(text) for text in await texts(world)] == [271, 280]


async def test_a_scoreboard_has_no_mention_and_no_link(x, world):
    await x.publish(Draft("1", "@alice: 3 points\nbob.com: 1 point\nOver. 2.5 each..."))
    assert await texts(world) == ["alice: 3 points\nbob. com: 1 point\nOver. 2.5 each..."]


@pytest.mark.parametrize("noun", ["tweet", "post"])
@pytest.mark.parametrize("kind", ["board", "reply", "private"])
@pytest.mark.parametrize(("status", "after_effect"), [(502, True), (201, True), (503, False)])
async def test_a_draft_is_published_once_across_a_restart(start, world, noun, kind, status, after_effect):
    world.noun = noun
    play, alice = await world.say("alice", "cat"), User(world.user("alice"), "alice")
    draft = {
        "board": Draft("1", "Ａ & Ｂ\n<go>", GRID),
        "reply": Draft("1", "cat", reply_to=play, to=alice),
        "private": Draft("1", "soon", to=alice, private=True),
    }[kind]
    await world.say("alice", "notify", private=True)
    world.listing_delay = 5
    world.plan("message" if draft.private else "post", status, after_effect=after_effect)
    with pytest.raises(Later):
        await (await start()).publish(draft)
    x = await start()
    refs = {await insist(x, draft), await x.publish(draft)}
    assert [({post.id}, post.text) for post in await world.published()] == [(refs, draft.text)]


async def test_a_thread_goes_on_from_a_part_that_was_slow_to_be_listed(x, world):
    world.listing_delay = 90
    world.fail(504, writing=True, after_effect=True)
    await x.publish(Draft("1-1", "two", reply_to=await insist(x, Draft("1-0", "one"))))
    one, two = await world.published()
    assert (one.text, two.reply_to) == ("one", one.id)


@pytest.mark.parametrize("as_reply", [False, True])
@pytest.mark.parametrize("failures", [[], [(503, False)], [(403, False), (502, True)]])
async def test_an_honest_repeat_gets_through_once(x, world, as_reply, failures):
    plays = [await world.say("alice", "cat") if as_reply else None for _ in range(2)]
    await x.publish(Draft("1", "took cat", reply_to=plays[0]))
    for status, after_effect in failures:
        world.plan("post", status, {"detail": "duplicate content"}, after_effect=after_effect)
    ref = await insist(x, Draft("2", "took cat", reply_to=plays[1]))
    _, repeat = await world.published()
    assert (repeat.id, repeat.reply_to) == (ref, plays[1])
    assert re.fullmatch(r"took cat \[\d{6}\]", repeat.text)


async def test_a_mention_is_answered_once(x, world):
    play = await world.say("alice", "cat")
    await x.publish(Draft("1", "one", reply_to=play))
    with pytest.raises(Rejected, match="one reply"):
        await x.publish(Draft("2", "two", reply_to=play))


async def test_a_reply_to_a_deleted_post_is_given_up(x):
    with pytest.raises(Rejected, match="deleted"):
        await x.publish(Draft("1", "cat", reply_to="5"))


async def test_a_post_waits_for_credits(x, world):
    world.fail(402, writing=True)
    with pytest.raises(Later, match="credits"):
        await x.publish(Draft("1", "cat"))


@pytest.mark.parametrize(("endpoint", "status"), [("upload", 503), ("upload", 200), ("describe", 400)])
async def test_a_board_does_not_wait_for_its_picture(x, world, endpoint, status):
    world.plan(endpoint, status)
    await x.publish(Draft("1", "board", GRID))
    assert [(post.text, post.alt_text) for post in await world.published()] == [("board", None)]


async def test_budgets_follow_the_headers_across_a_restart(start, world, hall):
    alice = User(world.user("alice"), "alice")
    await world.say("alice", "notify", private=True)
    for number in range(15):
        x = await start()
        await x.publish(Draft(str(number), "soon", to=alice, private=True))
    await x.publish(Draft("post", "board"))
    assert (x.budgets[Action.PRIVATE_MESSAGE].left, x.budgets[Action.POST].left) == (0, 99)
    with pytest.raises(Later) as limited:
        await x.publish(Draft("more", "soon", to=alice, private=True))
    assert limited.value.until == hall.clock.now() + 900


async def test_favouriting_is_off_unless_configured(start, world):
    del world.settings["favourite"]
    await (await start()).favourite("1", await world.say("alice", "cat"))
    assert "like" not in world.calls


async def test_refused_likes_are_reported_once_and_rest(x, world, hall):
    play, world.may_like = await world.say("alice", "cat"), False
    with pytest.raises(Rejected, match="favourite = false"):
        await x.favourite("1", play)
    world.may_like = True
    await x.favourite("2", play)
    assert world.likes == []
    hall.clock.time += 6 * 3600
    await x.favourite("3", play)
    assert world.likes == [play]
