"""Lines and commands as people type them. tests/games/test_typed_moves.py has the games' side."""

from random import Random

import pytest

from tests.games.test_languages import TINY
from wordhall.api import Line, bare, tidy
from wordhall.engine.command_names import name_key
from wordhall.words import Language

MARKS = [*"„“”«»‹›「」()[]{}¿¡…—·•*_~`|\"'。", "...", "!!", "?!", ":)", ":-(", "^_^", "-_-", "‼️"]
EMOJI = [
    "🎉",
    "👍🏽",
    "❤️",
    "🇪🇸",
    "1️⃣",
    "#️⃣",
    "👨‍👩‍👧",
    "🏴\U000e0067\U000e0062\U000e007f",
    "™",
    "™️",
    "ℹ️",
    "Ⓜ️",
    "🅰️",
    "㊗️",
    "℃",
]
WRITTEN = ["<:tada:123456789012345678>", "<a:party_2:1>", ":tada:", ":+1:", ":thumbsup::skin-tone-2:"]
INVISIBLE = [*"\u200b\u200d\u200e\u200f\u061c\u2066\u2069\u202b\ufe0f\ufe0e\ufeff\u3164\U000e0100"]
SMILEYS = [":D", ":P", ":-p", ";P", ":DDD", ":'D", ":o", ":3", ">:3", "<3", "<333", "</3", ":o)", "=D", "D:", "O:)"]
FACES = ["xD", "XD", "xDDD", "xP", "x)", "8)", "B-)", "o_O", "O.o", "T_T", "x_x", "^o^", ">w<", "uwu", "\\o/", "o7"]
KAOMOJI = ["¯\\_(ツ)_/¯", "( ͡° ͜ʖ ͡°)", "ಠ_ಠ", "(^_^)v", "(´・ω・`)", "(ノಠ益ಠ)ノ彡┻━┻"]


def read(typed, language=None, *, private=False):
    return Line.read(tidy(typed), private=private, addressed=False, language=language)


@pytest.mark.parametrize("decoration", MARKS + EMOJI + WRITTEN + INVISIBLE + SMILEYS + FACES + KAOMOJI, ids=ascii)
def test_what_stands_beside_a_word_is_no_part_of_it(decoration):
    assert read(f"Kneel {decoration}").words == read(f"{decoration} kneel").words == ("kneel",)
    assert read(decoration).words == ()


@pytest.mark.parametrize("decoration", MARKS + EMOJI + WRITTEN + INVISIBLE, ids=ascii)
def test_it_may_touch_the_word(decoration):
    for typed in (f"kneel{decoration}", f"{decoration}kneel", f"{decoration}kneel{decoration}"):
        assert read(typed).word == bare(tidy(typed)) == "kneel"


@pytest.mark.parametrize("typed", ["kneel:D", "kneel;-P", "kneel<3", "kneel...xD", "kn\u200deel", "ⓚⓝⓔⓔⓛ", "/kneel/"])
def test_other_forms_of_one_word(typed):
    assert read(typed).word == "kneel"


def test_any_mix_of_decoration_leaves_the_words_of_each_language(tmp_path):
    (tmp_path / "accepted.txt").write_text("größe\n", "utf-8")
    (tmp_path / "language.toml").write_text(
        (TINY / "language.toml").read_text("utf-8").partition("[dice]")[0].replace("ñ", "äöü"), "utf-8"
    )
    spellings = {
        Language.bundled(): {"ENTRÉE": "entree", "entre\u0301e": "entree", "Cœur": "coeur", "café": "cafe"},
        Language.from_folder(TINY): {"ÑANDÚ": "ñandu", "n\u0303u": "ñu", "Señal": "señal"},
        Language.from_folder(tmp_path): {"Größe": "grösse", "u\u0308ber": "über", "MENÜ": "menü", "Fuß": "fuss"},
    }
    rng, touching = Random(1), MARKS + EMOJI + INVISIBLE
    for language, words in spellings.items():
        for _ in range(500):
            typed = rng.choices(list(words), k=rng.randint(1, 3))
            tokens = [rng.choice(touching) + word + rng.choice(touching) for word in typed]
            for apart in rng.choices(touching + WRITTEN + SMILEYS + FACES + KAOMOJI, k=2):
                tokens.insert(rng.randint(0, len(tokens)), apart)
            assert read(" ".join(tokens), language, private=True).words == tuple(map(words.get, typed)), tokens


@pytest.mark.parametrize(
    "chat_line",
    [
        *("can't", "can’t", "can´t", "well, maybe", "well...maybe", "I'm tired", "a crane", "e.g. crane", "w/ pizza"),
        *("https://example.org/crane", "https://example.org/:a:/crane", "<https://crane.org>", "crane.org", "r/crane"),
        *("@alice", "(@alice)", "@_alice", "<@1234> crane", "@xD crane", ".quote", "$quote", "#games", "`?quote`"),
        *("crane 2", "crane2", "crane 12:33", "Q: crane", "count=3", ":smile:", "привет crane", "crane🎉house"),
    ],
)
def test_chat_is_not_one_word(chat_line):
    assert read(chat_line).word == ""


@pytest.mark.parametrize("typed", ["d", "D!", "(x)", "*o*", "„b“", "x 🎉"])
def test_a_single_letter_is_no_smiley(typed):
    assert len(read(typed).word) == 1


def test_in_private_there_are_no_other_bots():
    assert read(".kneel", private=True).word == "kneel"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(f"!{name} on", "!colourblind on") for name in ("colorblind", "Color blind", "colour-blind")],
        *[(typed, "!top10") for typed in ("!top 10", "! Top 10.", "!top10 🎉", "🎉 !top10", "«!top10»", "!top10:D")],
        *[
            (typed, "!top10")
            for typed in ("!scramble top 10", "Wordhall. Top 10", "\u061c!top10", "!top10 ¯\\_(ツ)_/¯")
        ],
        ("!top 10 Week. xD", "!top10 week"),
        ("!wordle analyse", "!wordle analyze"),
        ("!wordle guild leader board", "!wordle guildleaderboard"),
        ("!hard mode (on)", "!hardmode on"),
        ("!stats word twist <:ok:12>", "!stats wordtwist"),
        ("!stats 🎉 wordle 🎉 «you»", "!stats wordle you"),
        ("!rank <3", "!rank"),
        ("!define ¿Entrée?", "!define entree"),
        ("!economy payouts logged in", "!economy payouts logged-in"),
        ("!help color blind", "!help colourblind"),
        ("!help word shrink 🙏", "!help wordshrink"),
        ("!set worddle difficulty Hard. 🎉", "!set worddle difficulty hard"),
        ("/dm Top 10!", "/dm top10"),
    ],
)
def test_a_command_is_understood(chat, typed, meant):
    chat.type("!economy on")
    assert chat.type(typed) == chat.type(meant) != ""


@pytest.mark.parametrize(("typed", "kind"), [("!wordle practise", "wordle"), ("!Wordle co-op.", "wordle.coop")])
def test_a_game_starts_however_it_is_spelt(chat, typed, kind):
    chat.type(typed)
    assert not getattr(chat.match(kind), "daily", False)
    assert chat.match(kind) is not None


@pytest.mark.parametrize(
    "pair", ["favour favor", "customise customize", "licence license", "centre center", "dialogue dialog", "grey gray"]
)
def test_the_spellings_of_other_games_commands_are_alike_too(pair):
    assert len(set(map(name_key, pair.split()))) == 1


def test_no_two_commands_are_confused(chat):
    rulebook = chat.engine.rulebook
    for name, command in rulebook.commands.items():
        assert rulebook.command_names.find(name.replace(" ", "")) == (command, "")


@pytest.mark.parametrize("line", ["!!help", "> !help", "try !help", "wow! help"])
def test_a_prefix_after_other_text_is_no_command(chat, line):
    assert chat.type(line) == ""


def test_a_name_may_look_like_decoration_or_the_end_of_a_command(chat):
    chat.type("/as xD", "!rank", "/as 🎉", "!rank", "/as d", "!rank", "/as op staff")
    for name in ("xD", "🎉", "d"):
        assert chat.type(f"!ignore {name}") == f"[#hall] I'll ignore {name} in home from now on."


@pytest.mark.parametrize("amount", ["-5", "−5", "–5", "- 5", "(-5)", ".5", "1.5", "<3", "5²"])
def test_forgiving_never_makes_up_an_amount(chat, amount):
    chat.type("!economy on", f"!give you {amount}")
    assert chat.type("!give you (7) coins! 🎉", "!balance").endswith("you: 7 coins")


def test_a_prefix_of_markdown_swallows_no_guess_with_an_emoji(chat):
    chat.wordle("those")
    assert "Solved in 1" in chat.type("!set prefix *", "*those* 🎉")
