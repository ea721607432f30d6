import pytest

from tests.kit import NOON
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.x.inbox import says_it_is_a_bot
from wordhall.platforms.feed.x.shapes import Account


async def texts(x, cursor=None):
    heard, _ = await x.fetch(cursor, NOON)
    return [each.text for each in heard]


@pytest.mark.parametrize(
    ("written", "played"),
    [
        ("😀😀 @dog cat #rat $TAR dog.com/rat art", "😀😀 cat art"),
        ("cat & dog <rat>", "cat & dog <rat>"),
        ("＠dog ＃rat cat\ntar", "cat tar"),
        ("cat " * 80 + "dog", "cat " * 80 + "dog"),
    ],
)
async def test_only_a_players_own_words_are_heard(x, world, written, played):
    await world.say("alice", written)
    assert await texts(x) == [played]


async def test_either_version_of_the_reference_is_read_and_the_spelling_is_kept(x, world):
    await world.say("alice", long := "cat " * 80 + "dog")
    for world.noun, calls in [("tweet", 1), ("post", 2), ("post", 1), ("tweet", 2)]:
        world.calls.clear()
        assert await texts(x) == [long]
        assert world.calls.count("mentions") == calls


async def test_a_request_that_is_invalid_in_both_spellings_is_refused(x, world):
    for _ in range(2):
        world.plan("mentions", 400)
    with pytest.raises(Rejected, match="status 400"):
        await texts(x)


async def test_an_edit_keeps_its_id_and_a_repost_is_not_heard(x, world):
    first, edit, _ = [await world.say("alice", word) for word in ("cat", "dog", "rat")]
    world.posts[1].extra = {"edit_history_tweet_ids": [first, edit]}
    world.posts[2].extra = {"referenced_tweets": [{"type": "retweeted", "id": first}]}
    heard, _ = await x.fetch(None, NOON)
    assert [(each.id, each.ref) for each in heard] == [(first, first), (first, edit)]


@pytest.mark.parametrize("private", [False, True])
async def test_pages_of_one_second_come_in_order_and_the_cursor_passes_them(x, world, hall, private):
    hall.clock.time -= 1
    await world.say("alice", "early", private=private)
    hall.clock.time += 1
    for number in range(230):
        await world.say("alice", str(number), private=private)
    hall.clock.time += 60
    heard, cursor = await x.fetch(None, NOON)
    assert [each.text for each in heard] == [str(number) for number in range(230)]
    hall.clock.time += 100
    assert await texts(x, cursor) == []


async def test_a_mention_that_is_listed_late_is_not_skipped(x, world, hall):
    await world.say("alice", "cat")
    await world.say("bob", "dog")
    world.posts[0].listed_at += 10
    _, cursor = await x.fetch(None, NOON)
    hall.clock.time += 20
    assert await texts(x, cursor) == ["cat", "dog"]


@pytest.mark.parametrize("damage", [{"id": "x"}, {"text": None}, {"created_at": "soon"}, {"author_id": "7"}])
async def test_a_garbled_mention_is_skipped_alone(x, world, damage):
    await world.say("alice", "cat")
    await world.say("bob", "dog")
    world.posts[0].extra = damage
    assert await texts(x) == ["dog"]


@pytest.mark.parametrize("body", [None, [], "hello", {"errors": [{}]}, {"meta": {}, "data": 7}])
async def test_a_garbled_page_is_worth_another_try(x, world, body):
    world.plan("mentions", 200, body)
    with pytest.raises(Later):
        await texts(x)


async def test_private_reads_stay_within_their_limit(x, world, hall):
    for _ in range(45):
        await texts(x)
        hall.clock.time += 20
    assert (world.calls.count("mentions"), world.calls.count("events")) == (45, 12)


@pytest.mark.parametrize("status", [200, 403, 429, 503])
async def test_failing_private_reads_stop_no_play_and_lose_no_message(x, world, hall, status):
    await world.say("alice", "cat")
    await world.say("bob", "notify", private=True)
    world.plan("events", status)
    heard, cursor = await x.fetch(None, NOON)
    assert [each.text for each in heard] == ["cat"]
    hall.clock.time += 3600
    assert "notify" in await texts(x, cursor)


@pytest.mark.parametrize("bio", ["Bot by @someone", "An automated account.", "I'm a bot", "Word bot run by Example"])
def test_a_bio_marks_a_bot(bio):
    assert says_it_is_a_bot(Account(id="1", username="a", description=bio))


@pytest.mark.parametrize("bio", [None, "I am not a bot", "Not an automated account", "Botanist", "I make bots"])
def test_other_bios_do_not(bio):
    assert not says_it_is_a_bot(Account(id="1", username="a", description=bio))
