"""Order, caching, sharing and set-up."""

import asyncio
import subprocess
import sys

import pytest
from pydantic import ValidationError

from wordhall.api import DAY
from wordhall.dictionaries.options import DictionaryOptions


async def test_the_first_source_with_a_usable_sense_wins(shelve, wiktionary, dictionaryapi):
    shelf = shelve("wiktionary", "dictionaryapi")
    wiktionary.defines("A lamp.")
    dictionaryapi.defines("Lamps.")
    assert (await shelf.define("lantern"))[0].text == "A lamp."
    assert dictionaryapi.requests == []
    wiktionary.defines("plural of lantern")
    assert (await shelf.define("lanterns"))[0].text == "Lamps."


async def test_an_empty_shelf_asks_nobody(shelve, wiktionary, dictionaryapi):
    assert await shelve().define("lantern") == ()
    assert wiktionary.requests == dictionaryapi.requests == []


@pytest.mark.parametrize("word", ["", " ", "..", "a/b", "a?b", "a%2f", "x" * 10_000, "🎲", "\ud800"], ids=range(9))
async def test_what_is_no_word_is_not_sent(texts, wiktionary, word):
    assert await texts("wiktionary", word) == []
    assert wiktionary.requests == []


async def test_the_request_names_the_word_and_the_operator(shelve, wiktionary):
    await shelve("wiktionary", contact="ops@example.org").define(" Café  Noir ")
    [request] = wiktionary.requests
    assert request.raw_path == "/api/rest_v1/page/definition/caf%C3%A9%20noir"
    assert request.headers["User-Agent"].startswith("Wordhall/")
    assert request.headers["User-Agent"].endswith(" (ops@example.org)")


@pytest.mark.parametrize(("found", "kept"), [(True, 28 * DAY), (False, 3_600)])
async def test_answers_are_cached_across_restarts(shelve, wiktionary, clock, found, kept):
    if found:
        wiktionary.defines("A lamp.")
    first = await shelve("wiktionary").define("lantern")
    assert bool(first) == found
    clock.time += kept - 1
    assert await shelve("wiktionary").define("LANTERN") == first
    assert len(wiktionary.requests) == 1
    clock.time += 1
    await shelve("wiktionary").define("lantern")
    assert len(wiktionary.requests) == 2


async def test_a_source_taken_off_the_shelf_is_no_longer_quoted(texts, wiktionary):
    wiktionary.defines("A lamp.")
    assert await texts("wiktionary") == ["A lamp."]
    assert await texts("dictionaryapi") == []


async def raising(*args, **kwargs):
    raise OSError("disk full")


async def hanging(*args, **kwargs):
    await asyncio.Event().wait()


async def garbled(*args, **kwargs):
    return '[{"text": 3}]'


@pytest.mark.parametrize("fault", [raising, hanging, garbled])
async def test_a_broken_memory_is_survived(texts, wiktionary, memory, fault):
    memory.recall = memory.remember = fault
    wiktionary.defines("A lamp.")
    assert await texts("wiktionary") == ["A lamp."]


async def test_callers_share_a_fetch_and_may_leave_it(shelve, wiktionary):
    wiktionary.defines("A lamp.")
    release = wiktionary.waits()
    shelf = shelve("wiktionary")
    first, *others = (asyncio.create_task(shelf.define("lantern")) for _ in range(4))
    await wiktionary.asked.wait()
    first.cancel()
    release.set()
    assert [senses[0].text for senses in await asyncio.gather(*others)] == ["A lamp."] * 3
    assert first.cancelled()
    assert len(wiktionary.requests) == 1


async def test_closing_ends_look_ups_quietly(shelve, wiktionary, log):
    wiktionary.waits()
    shelf = shelve("wiktionary")
    waiting = asyncio.create_task(shelf.define("lantern"))
    await wiktionary.asked.wait()
    await shelf.close()
    assert await waiting == await shelf.define("candle") == ()
    assert len(wiktionary.requests) == 1
    assert log == []


@pytest.mark.parametrize(
    ("contact", "answered"),
    [
        *((contact, 10) for contact in ("", " ", "Sam", "@sam", "example.org")),
        *((contact, 12) for contact in ("ops@example.org", "https://example.org/bot", "wiktionary:en; User:Sam")),
    ],
)
async def test_the_warning_comes_where_the_allowance_is_small(shelve, wiktionary, contact, answered):
    wiktionary.defines("A case that shields a flame.")
    shelf = shelve("wiktionary", contact=contact)
    assert sum([bool(await shelf.define(f"word{number}")) for number in range(12)]) == answered
    assert ["10 look-ups a minute" in problem for problem in shelf.problems()] == [True] * (answered == 10)


async def test_wiktionary_wants_a_contact(shelve, wiktionary):
    [problem] = shelve("wiktionary").problems()
    assert "dictionaries.contact" in problem
    assert shelve("wiktionary", contact="ops@example.org").problems() == shelve("dictionaryapi").problems() == []
    assert wiktionary.requests == []


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("contact", "me\r\nX-Other: header"),
        ("timeout", 0),
        ("timeout", 13),
        ("wiktionary_url", "localhost/definition"),
        ("wiktionary_url", "ftp://localhost/"),
        ("dictionaryapi_url", "http://localhost:port/"),
        ("dictionaryapi_url", "http://localhost/?word="),
    ],
)
def test_a_bad_option_is_named(key, value):
    with pytest.raises(ValidationError) as caught:
        DictionaryOptions(**{key: value})
    assert [error["loc"] for error in caught.value.errors()] == [(key,)]


def test_a_url_may_end_in_a_slash():
    assert DictionaryOptions(wiktionary_url="http://localhost/d/").wiktionary_url == "http://localhost/d"


def test_aiohttp_is_not_loaded_at_start_up():
    code = "import sys, wordhall.dictionaries.shelf; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


async def test_another_language_gets_its_own_section_and_no_english_source(shelve, wiktionary, dictionaryapi):
    def entry(language, text):
        return [{"partOfSpeech": "Noun", "language": language, "definitions": [{"definition": text}]}]

    wiktionary.gives_json({"en": entry("English", "A baked dish"), "es": entry("Spanish", "foot")})
    shelf = shelve("dictionaryapi", "wiktionary")
    assert [sense.text for sense in await shelf.define("pie", "es")] == ["foot"]
    assert dictionaryapi.requests == []
    assert [sense.text for sense in await shelf.define("pie")] == ["A baked dish"]
    assert await shelf.define("pie", "de") == ()
    assert [request.path.rpartition("/")[2] for request in wiktionary.requests[-2:]] == ["pie", "Pie"]
