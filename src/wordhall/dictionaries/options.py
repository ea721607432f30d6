"""The `[dictionaries]` table of the configuration."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from wordhall.api import HttpUrl, Options

SourceName = Literal["wiktionary", "dictionaryapi", "wordnet"]


def covers(name: SourceName, language: str) -> bool:
    return language == "en" or name == "wiktionary"


def _contact(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValueError("should be one line of ASCII, such as an email address or a URL")
    return text.strip()


class DictionaryOptions(Options):
    """How the dictionaries are reached."""

    contact: Annotated[str, AfterValidator(_contact)] = Field(
        default="",
        max_length=200,
        description="Your email address or full URL, sent to the online dictionaries. Wiktionary requires one.",
    )
    timeout: float = Field(
        default=4,
        gt=0,
        le=12,
        description="Seconds to wait for one source. No source gets more than its equal share of 12 seconds.",
    )
    wiktionary_url: HttpUrl = Field(
        default="https://en.wiktionary.org/api/rest_v1/page/definition",
        description="Wiktionary's definition endpoint, to which `/WORD` is added.",
    )
    dictionaryapi_url: HttpUrl = Field(
        default="https://api.dictionaryapi.dev/api/v2/entries/en",
        description="The English endpoint of dictionaryapi.dev, to which `/WORD` is added.",
    )
    wordnet_path: Path | None = Field(
        default=None,
        description="The folder that holds WordNet's `index.noun`. Left out, the usual places are searched.",
    )
