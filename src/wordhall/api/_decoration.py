"""What stands around a word without being part of it: marks, emoji, smileys and invisible characters."""

import re

import regex

from wordhall.words import Language

# `regex` knows Unicode's properties, and `re` is quicker. Left to itself, `regex` also lets go of the interpreter's
# lock at each call and then waits for a busy thread to give it back, hence `concurrent=False`.
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}+")
_KEYCAP = re.compile("[0-9#*]\ufe0f?\u20e3")
# Unicode counts ℹ, Ⓜ and 🅰 as letters. The first two are emoji only with the selector after them.
_PICTURES = regex.compile(r"(?V1)(?:[ℹⓂ]\ufe0f|[\p{So}\p{Me}\p{Emoji_Modifier}--\p{Alphabetic}]|[🅰-🆉])+")

_ALNUM = r"[^\W_]"
_SHORTCODE = r":[\w+-]{1,64}:"
_WRITTEN_PICTURES = re.compile(
    rf"""
    (?=[:;=<])(?:
        (?P<link>://\S+)                                        # stays whole, whatever it holds
      | <a?:\w{{1,64}}:\d{{1,24}}>                              # Discord's own emoji
      | (?<!{_ALNUM}){_SHORTCODE} | (?<!\d){_SHORTCODE}(?!{_ALNUM})
      | (?:
            (?:[:;]|(?<!{_ALNUM})=) ['’]? [-^o]? (?P<mouth>[^\W\d_])(?P=mouth)*     # :D ;-p =D
          | (?<!\d) (?:[:;]|(?<!{_ALNUM})=) -? (?:3+|0) | </?3+                     # :3 <3, but not 12:33
        ) (?!['’]?{_ALNUM})
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_WRITTEN_PICTURE = re.compile("[:;=<]")
_FACES = re.compile(
    r"""
    \b(?=\w)(?<![@'’/])(?:
        x['-]?(?:d+|p+|3) | 8-?d+ | (?<!\()[x8b]-?[()]+         # xD 8) B-)
      | [dc]['-]?[:;=] | [o03][:;]-?[()]                        # D: O:)
      | [o0][_.]+[o0] | (?P<eye>[^\W_])_+(?P=eye) | (?P<dot>[^\W\d_])[.-](?P=dot) | uwu | owo    # o_O T_T u.u
      | (?<=[\^>;])[^\W_](?=[\^<;]) | (?<=\^)[vb] | (?<=\^\))[vb]                       # ^o^ >w< (^_^)v
      | (?<=\\)[om] | o[/7]                                     # \o/ o7
    )(?![.'’-]?[^\W_])
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Most chat holds nothing that a smiley needs, and this is quicker to see.
_MAY_BE_SMILEY = re.compile(r"[_^\\/:;=()<>]|[.-]\w|[xX]'?[dDpP3]|8[dD]|[oO]7|[uUoO][wW][uUoO]")

# From the first letter or digit to the last, so `can't` and `example.org` stay whole. An @ makes a word a name.
_START, _END = r"(?:@[_\[{^|`]{0,3})?[\p{L}\p{N}]", r"[\p{L}\p{N}])?\p{M}*"
_WORD = regex.compile(rf"{_START}(?:[^\s,、،]*{_END}")
_CORE = regex.compile(rf"{_START}(?:.*{_END}", regex.DOTALL)
_DRAWN = regex.compile(r".\p{M}*$|.*[^\p{L}\p{M}]")

SIGILS = "!.?$%&+-/\\;=^#"
"""One of these straight before a word makes it some other bot's command, a hashtag, or a number with a sign."""
_SIGIL = re.compile(rf"[ *_~`|\"'“‘]*+([{re.escape(SIGILS)}])(?={_ALNUM})(?!{_ALNUM}*+\1(?!{_ALNUM}))")


def without_pictures(text: str) -> str:
    """The text with a space for each emoji or smiley, and with no invisible characters."""
    if not text.isascii():
        text = _PICTURES.sub(" ", _KEYCAP.sub(" ", text), concurrent=False)
        text = _INVISIBLE.sub("", text, concurrent=False)
    if not _MAY_BE_SMILEY.search(text):
        return text
    if _MAY_BE_WRITTEN_PICTURE.search(text):
        text = _WRITTEN_PICTURES.sub(lambda found: found["link"] or " ", text)
    return _FACES.sub(" ", text)


def core_of(text: str) -> str:
    """From the first letter or digit to the last."""
    found = _CORE.search(text, concurrent=False)
    return found[0] if found else ""


def sigil_of(text: str) -> str:
    """The one of `SIGILS` that starts the text, if any. `...so` has none, and neither has `/so/`."""
    found = _SIGIL.match(text)
    return found[1] if found else ""


def words_in(text: str, language: Language) -> list[str]:
    """The words of a text that is `without_pictures`, folded, and without the marks around each."""
    folded = language.fold(text)
    if folded.isascii() and folded.replace(" ", "").isalnum():
        return folded.split()
    words: list[str] = _WORD.findall(folded, concurrent=False)
    if folded.isascii():
        return words
    is_native = re.compile(f"[a-z0-9{language.alphabet}]").search
    # Faces borrow single letters from other scripts, as the shrug does ツ.
    drawn = {word for word in set(words) if not is_native(word) and _DRAWN.match(word, concurrent=False)}
    return [word for word in words if word not in drawn]
