"""What staff do to their server's words: adding, packs, and familiar words only."""

import pytest

from tests.kit import BOARD
from wordhall.words import FileError, Grid, Lexicon


@pytest.fixture
def pack(tmp_path):
    def write(text, name="Jargon.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return [tmp_path / name]

    return write


def scramble_words(chat, rounds):
    """The words of the next rounds, with their clues."""
    chat.type("!scramble")
    dealt = []
    for _ in range(rounds):
        round = chat.match("scramble").round
        dealt.append((round.word, round.clue))
        chat.type(round.word, "/wait 15")
    return dealt


def test_an_added_word_plays_beside_the_dictionary_until_it_is_removed(chat):
    chat.wordle("house", "!wordle practice")
    assert "not a word I know" in chat.type("kubey")
    assert "KUBEY can be played in home." in chat.type("!addword Kubey")
    chat.restart()
    assert "5 guesses left" in chat.type("kubey")
    assert "4 guesses left" in chat.type("crane")
    assert "KUBEY is no longer" in chat.type("!removeword kubey")
    assert "not a word I know" in chat.type("kubey")


def test_it_belongs_to_one_server_and_one_language(chat):
    chat.type("!addword kubey")
    assert "but it can be played" in chat.type("!define kubey")
    chat.type("/join #other")
    assert "but it can be played" in chat.type("!define kubey")
    chat.type("!set language es here")
    assert "kubey" not in chat.type("!define kubey")
    chat.type("/server elsewhere")
    assert "not a word I know" in chat.type("!define kubey")


def test_it_scores_on_a_grid_and_is_counted_there(chat):
    chat.type("!addword stniq", "!addword ghnedo", f"!worddle board {BOARD}", "/wait 15")
    assert "Accepted: ghnedo" in chat.type("/dm ghnedo")
    held = len(Grid(BOARD).words(Lexicon.bundled()))
    assert f"1 of {held + 1} words" in chat.type("/wait 90")


def test_it_may_be_a_rung_but_not_an_end(chat):
    chat.type("!addword cxt", "!addword dxt", "!addword dxg", "!wordtwist cat dog")
    chat.rig("wordtwist", solution=["cat", "cot", "dot", "dig", "dog"])
    assert "got it" in chat.type("cxt > dxt > dxg")
    assert "not one that I can set" in chat.type("!wordtwist cxt dog")


def test_with_a_clue_it_is_a_scramble_puzzle_with_its_accents(open_chat, word_list):
    chat = open_chat(words=word_list("planet"))
    chat.type("!addword Pokémon The pokemon that you catch", "!addword kubectl")
    assert dict(scramble_words(chat, 2))["pokemon"] == "The *** that you catch"
    while chat.match("scramble").round.word != "pokemon":
        chat.type("planet", "/wait 15")
    assert "you got POKÉMON" in chat.type("pokemon")
    assert "2 added words, latest first: kubectl, pokémon" in chat.type("!addedwords")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("!addword ab", "3 to 30 letters"),
        ("!addword r2d2", "3 to 30 letters"),
        ("!addword fuck", "I don't print"),
        ("!addword kubey a fucking cube", "I don't print"),
        ("!addword zzzzz asleep", "can be jumbled"),
        (f"!addword kubey {'long ' * 50}", "200 characters"),
        ("!removeword crane", "Staff didn't add that word"),
        ("!addedwords", "No words have been added"),
        ("!pack nonsense", "The packs are: kitchen and space."),
        ("!pack ../../en/clues", "The packs are"),
    ],
)
def test_refusals(chat, line, why):
    assert why in chat.type(line)


@pytest.mark.parametrize("line", ["!addword kubey", "!removeword kubey", "!set words familiar", "!pack space"])
def test_they_are_for_staff(chat, line):
    assert "for staff" in chat.type("/as ann", line)


def test_a_server_can_add_only_so_many(chat, monkeypatch):
    monkeypatch.setattr("wordhall.engine.staff_words.MOST_ADDED", 2)
    chat.type("!addword aaab", "!addword aaac")
    assert "2 words at most" in chat.type("!addword aaad")
    assert "Scramble may set it" in chat.type("!addword aaab A new clue")


def test_only_familiar_words_score_when_staff_say_so(chat):
    chat.type("!set words familiar", "!addword ghnedo", f"!worddle board {BOARD}", "/wait 15")
    said = chat.type("/dm night sned ghnedo")
    assert "Accepted: night, ghnedo" in said
    assert "Only familiar words score here: not sned." in said
    chat.type("!set words all")
    assert "Accepted: sned" in chat.type("/dm sned")


def test_a_pack_deals_scramble_and_practice_but_never_the_daily_word(open_chat, pack):
    chat = open_chat(extra_packs=pack("kubey\tA cute cube\ngitops\nRéacte\tHas an accent\nice cream\n"))
    assert "#hall now plays the pack jargon: 3 words." in chat.type("!pack Jargon")
    chat.restart()
    assert dict(scramble_words(chat, 3)) == {"kubey": "A cute cube", "gitops": None, "reacte": "Has an accent"}
    chat.type("!stop")
    assert chat.wordle(command="!wordle practice") == "kubey"
    assert "5 guesses left" in chat.type("crane")
    chat.type("stop")
    assert chat.wordle() in Lexicon.bundled().wordle_answers
    chat.type("stop", "/join #other")
    assert chat.wordle(command="!wordle practice") != "kubey"
    chat.type("stop", "/join #hall", "!pack off")
    assert scramble_words(chat, 1)[0][0] in Lexicon.bundled().scramble_words


def test_a_pack_deals_no_hidden_or_blocked_word_and_gives_way_when_it_has_none(open_chat, pack):
    chat = open_chat(extra_packs=pack("bitch\ngitops\n"))
    assert "None has five letters" in chat.type("!pack jargon")
    chat.type("!block gitops")
    assert chat.wordle(command="!wordle practice") in Lexicon.bundled().wordle_answers
    assert scramble_words(chat, 1)[0][0] in Lexicon.bundled().scramble_words


def test_a_room_plays_on_when_its_pack_is_taken_away(open_chat, pack):
    chat = open_chat(extra_packs=pack("kubey\n"))
    chat.type("!pack jargon")
    chat.wordle(command="!wordle practice")
    chat.restart(extra_packs=[])
    assert "Solved in 1" in chat.type("kubey")
    assert chat.wordle(command="!wordle practice") != "kubey"


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("", "a.txt", "no words|empty"),
        ("word\n", "off.txt", "cannot be off"),
        ("word\n" * 300_000, "big.txt", "bytes at most"),
        (f"word\t{'long ' * 50}\n", "a.tsv", "200 characters"),
        (f"word\tWait{'…' * 100}\n", "a.tsv", "200 characters"),
    ],
    ids=["empty", "off", "big", "long clue", "clue that grows"],
)
def test_a_bad_pack_stops_the_start(open_chat, pack, text, name, cause):
    with pytest.raises(FileError, match=cause):
        open_chat(extra_packs=pack(text, name))


@pytest.mark.parametrize("name", ["kitchen", "space"])
def test_the_bundled_packs_have_a_clue_that_needs_no_mask_for_every_word(chat, name):
    assert f"the pack {name}: 50 words" in chat.type(f"!pack {name}")
    words = chat.engine.rulebook.packs.of(Lexicon.bundled().language)[name].words
    assert dict(scramble_words(chat, 50)) == {word: own.clue for word, own in words.items() if own.clue}


def test_looking_at_the_packs_is_no_staff_action(chat):
    chat.type("!pack", "!pack space")
    assert [line.partition(" pack")[2] for line in chat.type("!audit").splitlines() if " pack" in line] == [" space"]
