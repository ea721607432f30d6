"""Input that is made to be slow gets the right answer. `python -m benchmarks worst` times it."""

import re
import unicodedata
from threading import current_thread
from types import SimpleNamespace

import pytest
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from wordhall.api import Message, User, tidy
from wordhall.api._catalogue import ENGLISH
from wordhall.cli.warming import warm_up
from wordhall.engine import history
from wordhall.engine.languages import Languages
from wordhall.engine.places import server_id, store_room
from wordhall.store.schema import LedgerRow, PlacingRow, ResultRow
from wordhall.words import SHRINK, TWIST, Grid, Ladder, Language, _trace
from wordhall.words._lexicon import tier


def replay(chat, letters):
    chat.type(f"!worddle board {letters}", "/wait 15")


def test_a_run_of_letters_that_is_no_word_gets_no_long_search(chat, monkeypatch):
    replay(chat, "xeeeeeeeeeeeeeeeeeeeeeeez")
    monkeypatch.setattr(_trace, "_narrow", None)
    assert chat.type("/dm eeeeeeeeeeeexz") == "[@you] Not a word: eeeeeeeeeeeexz."
    assert chat.type("/dm xzx eex zee") == "[@you] Accepted: zee. Not on the board: xzx. Not a word: eex."


def test_a_real_word_gets_the_whole_search(chat):
    replay(chat, "essnelsessnslsssenessssss")
    assert chat.type("/dm senselessnesses") == "[@you] Accepted: senselessnesses."


def test_a_long_text_is_tidied_as_a_whole_would_be():
    for shift in range(70):
        typed = "x" * shift + "e\u0301 ｗｉｄｅ \u1100\u1161 o\u0323\u0302 " * 20
        assert tidy(typed) == unicodedata.normalize("NFKC", typed).strip()


def test_a_huge_run_of_accents_loses_none():
    typed = "\u0315\u0301\u0316" * 300_000
    assert sorted(tidy(typed)) == sorted(typed)


@pytest.mark.sqlite_only
def test_after_warming_up_no_deal_builds_an_index(chat):
    rulebook = chat.engine.rulebook
    rulebook.languages._loaded["en"] = fresh = Language(Language.bundled().folder)
    chat.run(warm_up(rulebook, pause=0))
    lists = [tier(fresh.lexicon, familiar=familiar) for familiar in (True, False)]
    built = [set(each._indexes) for each in lists]
    for ladder in (SHRINK, TWIST):
        for level in [*ladder.lengths] * 10:
            ladder.deal(fresh.lexicon, rulebook.rng, level)
    board = Grid("perslatgsineters")
    assert board.words(fresh.lexicon) == board.words(Language.bundled().lexicon)
    assert [set(each._indexes) for each in lists] == built


def test_an_operators_own_language_is_warmed_up_before_anybody_chooses_it(chat):
    own = Language(Language.bundled("es").folder)
    rulebook = SimpleNamespace(languages=Languages(Language.bundled(), [own]), match_kinds={})
    assert "lexicon" not in vars(own)
    chat.run(warm_up(rulebook, pause=0))
    assert "lexicon" in vars(own)


def test_a_line_that_tidying_makes_too_long_is_refused(chat):
    def answer(length):
        return chat.submit(Message(chat.terminal.user, "!define " + "\ufdfa" * length, None))

    assert answer(880) == "[@you] Try !define <word>."
    assert answer(890) == "[@you] That is too long for me. The limit is 16,000 characters."


def test_a_long_value_for_a_setting_is_refused(chat):
    assert "The limit is 1,000 characters." in chat.type("!set botgle times " + "a " * 600)


def test_an_arrow_may_have_any_number_of_dashes(chat):
    chat.type("!wordtwist cat dog")
    assert chat.type("-" * 16_000) == ""
    assert "got it" in chat.type(f"cot {'-' * 15_000}> dot")


def test_a_players_ladder_is_worked_out_off_the_engines_thread(chat, monkeypatch):
    threads, chains = set(), Ladder.chains

    def watched(*arguments, **keywords):
        threads.add(current_thread().name)
        return chains(*arguments, **keywords)

    monkeypatch.setattr(Ladder, "chains", watched)
    assert "There is no chain from cat to horse." in chat.type("!wordtwist cat horse")
    said = chat.type("/dm wordtwist cat dog")
    assert "[#hall] WordTwist: cat > --- > --- > dog" in said
    assert said.endswith("[@you] Over to #hall of home.")
    assert threads
    assert not any(name.startswith("engine") for name in threads)


def test_of_two_ladders_worked_out_at_once_one_is_set(chat):
    said = chat.submit(*(Message(User(name, name), "!wordtwist cat dog", chat.terminal.room) for name in "ab"))
    assert "This one is still open." in said
    assert len(chat.rows()) == 1


def give_history(chat, first_day):
    """Seven games that the player had alone, and seven payments."""

    def write(batch):
        player, room = batch.players.enrol("terminal", chat.terminal.user), chat.terminal.room
        place = store_room(batch.tables, room)
        for day in range(first_day, first_day + 7):
            batch.tables.results.add(ResultRow(result := batch.ids.next(), "scramble", "", place, "en", 0))
            batch.tables.placings.add(PlacingRow(player, result, 1, 1, True))
            batch.tables.ledger.add(LedgerRow(player, f"prize {day}", server_id(room), 100, 0))

    chat.call(write)


def test_a_long_history_is_linked_and_erased_in_slices(chat, monkeypatch):
    monkeypatch.setattr(history, "SLICE", 3)
    give_history(chat, first_day=0)
    code = re.search(r"!link \w+", chat.type("/dm link"))[0]
    chat.type("/as other")
    give_history(chat, first_day=4)
    assert "Linked!" in chat.type(f"/dm {code}")
    assert [chat.count(table) for table in ("players", "results", "placings", "ledger")] == [1, 14, 14, 14]
    assert "14 payments" in chat.type("/dm mydata")
    chat.type("/dm forgetme")
    assert chat.type("/dm forgetme confirm") == "[@other] Done. I have forgotten you."
    assert [chat.count(table) for table in ("players", "results", "placings", "ledger")] == [0, 0, 0, 0]


@pytest.mark.parametrize("length", range(5))
def test_english_lists_are_written_as_babel_would(length):
    blanks = [f"{{{index}}}" for index in range(length)]
    for style in ("standard", "or"):
        assert ENGLISH.list_template(length, style) == format_list(blanks, style, "en_GB")


def test_english_numbers_are_written_as_babel_would():
    for number in (0, 999, 1000, -1000, 1_234_567, 10**18):
        assert ENGLISH.number(number) == format_decimal(number, locale="en_GB")
    for share in (hundredths / 100 for hundredths in range(1200)):
        assert ENGLISH.number(share, "%") == format_percent(share, locale="en_GB")
