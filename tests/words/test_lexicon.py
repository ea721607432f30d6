from itertools import permutations
from random import Random

import pytest

from wordhall.words import Lexicon, jumble
from wordhall.words._names import censor_name
from wordhall.words._own import OwnWord, WithOwnWords


def test_the_tiers(lexicon):
    def tiers(word):
        return word in lexicon, lexicon.is_familiar(word), lexicon.is_hidden(word)

    assert tiers("house") == (True, True, False)
    assert tiers("zarf") == (True, False, False)
    assert tiers("shit") == (True, False, True)
    assert tiers("hous") == (False, False, False)
    assert Lexicon.bundled() is lexicon


def test_look_ups_agree_with_a_set(lexicon, accepted):
    assert len(accepted) == len(lexicon)
    assert all(word in lexicon for word in accepted)
    for word in Random(1).sample(sorted(accepted), 3000):
        for near in (word[:-1], word[1:], word + "s"):
            assert (near in lexicon) == (near in accepted)


@pytest.mark.parametrize("text", ["", "\n", "cat\ncot", "cat\n", "CAT", "c.t", "ça", None, 3])
def test_odd_text_is_no_word(text):
    assert text not in Lexicon(["cat", "cot"])
    assert text not in Lexicon([])


def test_a_custom_list_is_folded_and_all_familiar():
    lexicon = Lexicon(["Zarfs", "CAFÉ", "ｃａｔ", "cat ", "Œuvre", "don't", "ox", "", "guitarists", "planets"])
    assert list(lexicon) == ["cafe", "cat", "guitarists", "oeuvre", "planets", "zarfs"]
    assert all(map(lexicon.is_familiar, lexicon))
    assert lexicon.wordle_answers == ("zarfs",)
    assert lexicon.scramble_words == lexicon.base_forms == ("oeuvre", "planets", "zarfs")
    assert lexicon.clue("zarfs") is None


def test_a_custom_list_keeps_the_hidden_words_and_the_clues(lexicon):
    word = lexicon.scramble_words[0]
    custom = Lexicon(["shits", word])
    assert "shits" in custom
    assert not custom.is_familiar("shits")
    assert "shits" not in (*custom.wordle_answers, *custom.scramble_words)
    assert custom.printable("shits") == "****"
    assert custom.clue(word) == lexicon.clue(word) is not None


def test_a_string_is_not_taken_for_a_list():
    with pytest.raises(TypeError, match="from_file"):
        Lexicon("words.txt")


def test_the_pools_are_sorted_and_familiar(lexicon):
    for pool in (lexicon.scramble_words, lexicon.base_forms, lexicon.wordle_answers):
        assert list(pool) == sorted(set(pool))
        assert all(word in lexicon and not lexicon.is_hidden(word) for word in pool)
    assert all(map(lexicon.clue, lexicon.scramble_words))


def test_censor_replaces_whole_words_in_any_form(lexicon):
    text = "Shit, SHIT_2 ｓｈｉｔ shít shi\u0301t sh\u200bit (shit's) but not Scunthorpe or a classic."
    assert lexicon.censor(text) == "****, ****_2 **** **** **** **** (****'s) but not Scunthorpe or a classic."


def test_anagrams(lexicon):
    assert {"clambers", "scramble"} <= set(lexicon.anagrams("remlabsc"))
    assert "conservationists" in lexicon.anagrams("conversationists")
    for letters in ("", "zzzzz", "a-z", "^" * 20, "abc" * 10_000):
        assert lexicon.anagrams(letters) == []


def test_anagrams_agree_with_trying_every_order(lexicon, accepted):
    for word in Random(1).sample([word for word in lexicon.base_forms if len(word) <= 7], 100):
        assert lexicon.anagrams(word) == sorted(accepted.intersection(map("".join, permutations(word))))


def test_a_jumble_has_the_same_letters_and_is_no_word(lexicon):
    rng = Random(1)
    for word in rng.sample(lexicon.base_forms, 500):
        mixed = jumble(lexicon, word, rng)
        assert sorted(mixed) == sorted(word)
        assert mixed not in lexicon


def test_a_jumble_avoids_spelling_a_hidden_word(lexicon):
    rng = Random(1)
    assert not any("shit" in jumble(lexicon, "shirt", rng) for _ in range(500))


def test_the_only_possible_jumble_is_found():
    orders = ["".join(order) for order in permutations("abcde")]
    assert jumble(Lexicon(orders[:-1]), "abcde", Random(1)) == "edcba"
    assert jumble(Lexicon(orders), "abcde", Random(1)) is None
    assert jumble(Lexicon([]), "aaaaa", Random(1)) is None


@pytest.mark.parametrize(
    "typed", ["shit", "SHIT", "shiiit", "sh1t", "s.h.i.t", "siht", "fukc", "fck", "xxshitxx", "a55"]
)
def test_what_resembles_a_hidden_word(typed):
    assert Lexicon.bundled().resembles_hidden(typed)


@pytest.mark.parametrize("typed", ["", "shot", "duck", "classic", "xyzzy", "strn", "sihgt", "123"])
def test_what_does_not_resemble_a_hidden_word(typed):
    assert not Lexicon.bundled().resembles_hidden(typed)


def test_a_word_hidden_later_has_its_lookalikes_too():
    lexicon = Lexicon(["zebra", "cobra"])
    assert not lexicon.resembles_hidden("zerba")
    assert lexicon.hiding(["zebra"]).resembles_hidden("zerba")


def test_hiding_more_words_keeps_those_that_a_server_added():
    added = {"frobs": OwnWord("frobs", "Tweaks"), "grokked": OwnWord("grokked")}
    lexicon = WithOwnWords(Lexicon(["zebra", "cobra"]), added, puzzles=list(added)).hiding(["zebra", "grokked"])
    assert "frobs" in lexicon and lexicon.clue("frobs") == "Tweaks"
    assert lexicon.is_hidden("grokked") and lexicon.is_hidden("zebra")
    assert lexicon.scramble_words == ("cobra", "frobs")


def test_a_blocked_real_name_stays_hidden_when_more_words_are():
    assert censor_name(Lexicon.bundled(), "Dick") == "Dick"
    assert censor_name(Lexicon.bundled().hiding(["dick"]).hiding(["zebra"]), "Dick") == "****"
