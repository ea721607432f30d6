"""Who may play in a channel: the forms of ban, and then what real servers send."""

import pytest
from irctokens import tokenise

from tests.irc.fakes import roster_after
from tests.irc.servers import InspIRCd, NgIRCd
from wordhall.api import Barred, Message, Online, Renamed, User
from wordhall.platforms.irc.access import Access
from wordhall.platforms.irc.bans import Identity, matches
from wordhall.platforms.irc.dialect import Dialect

PEST = User("nick:pest", "pest", logged_in=False)
SOLANUM = ":irc 005 wordhall PREFIX=(ov)@+ CHANMODES=eIbq,k,flj,imnt :are supported"
JOINING = (":wordhall!w@h JOIN #games", ":irc 353 wordhall = #games :wordhall!w@h @op!o@h pest!~p@bad.example")
END_OF_BANS = ":irc 368 wordhall #games :End"


@pytest.mark.parametrize(
    ("entry", "guest", "member"),
    [
        ("*!*@*.EXAMPLE", True, True),
        ("pest{?}!~p@*", True, True),
        ("pest1!*@*", False, False),
        ("*!*@bad.example$#elsewhere", True, True),
        ("*!*@bad.example#elsewhere", True, True),
        ("*!*@2001:db8::1", False, False),
        ("$a", False, True),
        ("$a:Pe*", False, True),
        ("$a:other", False, False),
        ("$~a", True, False),
        ("$~a$#register", True, False),
        ("$g:*!*@bad.example", True, False),
        ("R:pete", False, True),
        ("account:pete", False, True),
        ("!account:pete", True, False),
        ("U:*!*@*", True, False),
        ("m:*!*@bad.example", True, True),
        ("mute:R:pete", False, True),
        ("~a:0", True, False),
        ("~account:*", False, True),
        ("~time:10:~quiet:*!*@bad.example", True, True),
        ("r:pete", False, False),
        ("N:*!*@*", False, False),
        ("$~z", False, False),
        ("*?" * 100 + "x", False, False),
        ("*a" * 20 + "*x", False, False),
    ],
)
def test_whom_an_entry_matches(entry, guest, member):
    mask = f"Pest[1]!~p@{'a' * 50 + '.' if entry.endswith('x') else ''}bad.example"
    assert [matches(entry, Identity(mask, account), Dialect()) for account in (None, "Pete")] == [guest, member]


@pytest.mark.parametrize(
    ("entry", "host", "matched"),
    [
        ("*!*@192.0.2.0/24", "192.0.2.77", True),
        ("*!*@192.0.2.9/24", "192.0.2.77", True),
        ("*!*@192.0.2.0/24", "192.0.3.77", False),
        ("other!*@192.0.2.0/24", "192.0.2.77", False),
        ("m:*!~p@2001:DB8::/32", "2001:db8::1", True),
        ("*!*@2001:db8::/32", "192.0.2.77", False),
        ("*!*@192.0.2.0/24", "bad.example", False),
        ("*!*@192.0.2.0/99", "192.0.2.77", False),
        ("*!*@user/pest", "user/pest", True),
    ],
)
def test_a_range_of_addresses(entry, host, matched):
    assert matches(entry, Identity(f"pest!~p@{host}", None), Dialect()) is matched


class Channel:
    def __init__(self, *lines, dialect=SOLANUM):
        self.roster = roster_after(dialect)
        self.access = Access(self.roster)
        self.after(*JOINING, *lines)

    def after(self, *lines):
        """The nicks that the lines shut out."""
        return [barred.user.name for line in lines for barred in self.access.follow(tokenise(line))]

    def open_to(self, source="pest"):
        rooms = self.access.rooms_open_to(self.roster.speaker(source, None))
        return rooms if rooms is None else {room.id for room in rooms}


def test_nothing_is_said_of_a_member_until_the_lists_are_read():
    channel = Channel()
    assert (channel.open_to(), channel.open_to("stranger!u@h")) == (None, set())
    channel.after(END_OF_BANS)
    assert channel.open_to() == {"#games"}


@pytest.mark.parametrize(
    ("listed", "rooms"),
    [
        ([":irc 367 wordhall #games *!*@bad.example op 1"], set()),
        ([":irc 728 wordhall #games q $~a op 1"], set()),
        ([":irc 348 wordhall #games pest!*@* op 1", ":irc 367 wordhall #games *!*@* op 1"], {"#games"}),
    ],
)
def test_entries_from_before_the_bot_count(listed, rooms):
    assert Channel(*listed, END_OF_BANS).open_to() == rooms


@pytest.mark.parametrize(
    ("changes", "barred", "rooms"),
    [
        (["+q *!*@bad.example"], ["pest"], set()),
        (["+lb 5 pest!*@*", "-b PEST!*@*"], ["pest"], {"#games"}),
        (["+b other!*@*"], [], {"#games"}),
        (["+I pest!*@*"], [], {"#games"}),
        (["+vb pest pest!*@*"], [], {"#games"}),
        (["+vb pest pest!*@*", "-v pest"], ["pest"], set()),
        (["+be pest!*@* *!~p@*"], [], {"#games"}),
        (["+be pest!*@* *!~p@*", "-e *!~p@*"], ["pest"], set()),
    ],
)
def test_changes_of_mode_are_followed(changes, barred, rooms):
    channel = Channel(END_OF_BANS)
    assert channel.after(*(f":op!o@h MODE #games {change}" for change in changes)) == barred
    assert channel.open_to() == rooms


def test_q_is_no_quiet_where_it_is_a_rank():
    channel = Channel(END_OF_BANS, dialect=":irc 005 wordhall PREFIX=(qov)~@+ CHANMODES=b,k,l,imnt :are supported")
    assert (channel.access.modes_to_list(), channel.after(":op!o@h MODE #games +q pest")) == ("b", [])


def test_a_new_host_is_followed():
    channel = Channel(END_OF_BANS, ":pest!~p@bad.example CHGHOST ~p cloak")
    assert channel.after(":op!o@h MODE #games +b *!*@cloak") == ["pest"]


def test_speaking_in_spite_of_a_ban_shows_a_hidden_exception_until_the_next_ban():
    channel = Channel(":irc 367 wordhall #games *!*@*.example op 1", END_OF_BANS)
    channel.access.spoke(channel.roster.present("pest"), channel.roster.room("#games"))
    assert channel.open_to() == {"#games"}
    assert channel.after(":op!o@h MODE #games +q pest!*@*") == ["pest"]


def test_while_the_bot_is_put_out_the_channel_stays_as_it_was():
    channel = Channel(":irc 367 wordhall #games pest!*@* op 1", END_OF_BANS)
    assert channel.after(":op!o@h KICK #games wordhall") == []
    assert (channel.open_to("op!o@h"), channel.open_to()) == ({"#games"}, set())
    channel.after(*JOINING)
    assert (channel.open_to("op!o@h"), channel.open_to()) == ({"#games"}, set())
    channel.after(END_OF_BANS)
    assert channel.open_to() == {"#games"}


async def next_of(hall, kind):
    while not isinstance(event := await hall.next_event(), kind):
        pass
    return event


async def open_to(hall, client):
    """Ask until the bot has read the lists."""
    while True:
        client.say("wordhall", "hello")
        if (rooms := (await next_of(hall, Message)).may_enter) is not None:
            return {room.id for room in rooms}


@pytest.mark.parametrize("software", [InspIRCd, NgIRCd])
async def test_bans_and_kicks_on_a_real_server(software, connect, hall, start_bot):
    with software() as server:
        op, pest = await connect(server, "op", "pest", channels="#games,#other")
        await op.do("MODE #games +b pest!*@*", "MODE #other +b pest!*@*", "MODE #other +e pe*!*@*")
        start_bot(port=server.port, channels=["#games", "#other"])
        await next_of(hall, Online)
        assert await open_to(hall, pest) == {"#other"}
        await op.do("MODE #games -b pest!*@*")
        assert await open_to(hall, pest) == {"#games", "#other"}
        await op.do("MODE #games +b *!*@127.0.0.1")
        assert await next_of(hall, Barred) == Barred(PEST, "#games", "#games")
        await op.do("KICK #other pest")
        assert await next_of(hall, Barred) == Barred(PEST, "#other", "#other")
        assert (await open_to(hall, pest), await open_to(hall, op)) == (set(), {"#games", "#other"})


async def test_mutes_hosts_replies_bots_and_masters_on_inspircd(server, players, hall, start_bot):
    op, pest, robot = await players("op", "pest", "robot")
    bot = start_bot(port=server.port, masters=["Dave", "op!*@127.0.0.1"])
    await next_of(hall, Online)
    users = User("account:dave", "away"), User("nick:op", "op"), User("nick:dave", "dave"), PEST
    assert list(map(bot.is_master, users)) == [True, True, False, False]

    await op.do("CAP REQ message-tags")
    await robot.do("MODE robot +B", "PRIVMSG #games :!help", "PRIVMSG wordhall :help")
    await pest.do("NOTICE #games :!help", "PRIVMSG #games :oops")
    assert (await next_of(hall, Message)).mask == "pest!player@127.0.0.1"
    oops = (await op.expect("msgid=([^; ]+).* :oops"))[1]
    op.send(f"@+draft/reply={oops} PRIVMSG #games :Sorry!")
    assert (await next_of(hall, Message)).aside

    await op.do("MODE #games +b m:pest*!*@*")
    assert await next_of(hall, Barred) == Barred(PEST, "#games", "#games")
    await pest.rename("pest2")
    assert (await next_of(hall, Renamed)).host == "127.0.0.1"
    assert await open_to(hall, pest) == set()
