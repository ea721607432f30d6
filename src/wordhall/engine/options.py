"""The games' options as staff change them from chat, where each has a least and a greatest value.

A field gives its range as `json_schema_extra={"from_chat": [least, most]}`. For a list of times, that is each time's
range, and for any other list the number of its items. The operator's file is not bound by it.
With `False` in its place, only the operator can set the field.
"""

from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from wordhall.api import DAY, Options, Part, Refusal, Seconds, bare, listed, phrase

OptionsT = TypeVar("OptionsT", bound=Options)
Typed = str | list[str]

LONGEST_VALUE = 1000

_SECONDS = get_args(Seconds)[1].metadata


def open_to_staff(table: type[Options]) -> dict[str, FieldInfo]:
    return {
        name: field for name, field in table.model_fields.items() if field.json_schema_extra != {"from_chat": False}
    }


def with_choices(configured: OptionsT, chosen: dict[str, Typed]) -> OptionsT:
    """A choice may be older than the game's present options. It is brought into range, or else passed over."""
    table = type(configured)
    try:
        options = table.model_validate(vars(configured) | chosen)
    except ValidationError as error:
        faulty = {each["loc"][0] for each in error.errors() if each["loc"]}
        sound = {name: value for name, value in chosen.items() if name not in faulty}
        return with_choices(configured, sound) if len(sound) < len(chosen) else configured
    ranges = {name: limits for name in chosen if (limits := _range_of(table.model_fields[name]))}
    return options.model_copy(update={name: _within(getattr(options, name), *ranges[name]) for name in ranges})


def checked(table: type[Options], setting: str, value: str) -> Typed:
    """The value as it is stored. Raises a Refusal that says what would be right."""
    if len(value) > LONGEST_VALUE:
        raise Refusal(phrase("That is too long for me. The limit is {most} characters.", most=LONGEST_VALUE))
    field = table.model_fields[setting]
    limits = _range_of(field)
    typed = value.replace(",", " ").split() if get_origin(field.annotation) is tuple else bare(value)
    try:
        read = getattr(table.model_validate({setting: typed}), setting)
    except ValidationError as error:
        first = error.errors()[0]
        out_of_range = first["type"].startswith(("greater_than", "less_than"))
        raise Refusal(_range_rule(setting, *limits) if limits and out_of_range else _rule(setting, first)) from None
    if limits and _within(read, *limits) != read:
        if isinstance(read, tuple) and isinstance(read[0], str):
            raise Refusal(phrase("{setting} can have {most} values at most.", setting=setting, most=limits[1]))
        raise Refusal(_range_rule(setting, *limits))
    return typed


def _range_of(field: FieldInfo) -> Any:
    """Seconds with no range of their own, as in a game that was written before there were any, start at one."""
    extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    return extra.get("from_chat") or ((1, DAY) if field.metadata == _SECONDS else None)


def _within(value: Any, least: int, most: int) -> Any:
    if not isinstance(value, tuple):
        return None if value is None else min(max(value, least), most)
    return value[:most] if value and isinstance(value[0], str) else tuple(_within(each, least, most) for each in value)


def _range_rule(setting: str, least: int, most: int) -> Part:
    return phrase("{setting} can be from {least} to {most}.", setting=setting, least=least, most=most)


def _rule(setting: str, error: ErrorDetails) -> Part:
    limits = error.get("ctx", {})
    match error["type"]:
        case "greater_than":
            return phrase("{setting} should be greater than {least}.", setting=setting, least=limits["gt"])
        case "greater_than_equal":
            return phrase("{setting} should be at least {least}.", setting=setting, least=limits["ge"])
        case "less_than_equal":
            return phrase("{setting} should be at most {most}.", setting=setting, most=limits["le"])
        case "float_parsing" | "finite_number":
            return phrase("{setting} should be a valid number.", setting=setting)
        case "int_parsing" | "int_parsing_size":
            return phrase("{setting} should be a whole number.", setting=setting)
        case "too_long":
            return phrase("{setting} can have {most} values at most.", setting=setting, most=limits["max_length"])
        case "literal_error":
            choices = listed(limits["expected"].split("'")[1::2], "or")
            return phrase("{setting} should be {choices}.", setting=setting, choices=choices)
    # A game's own check gives its reason as the text of a ValueError, which may be a phrase.
    reason = next(iter(getattr(limits.get("error"), "args", ())), error["msg"])
    return phrase("That is no value for {setting}: {reason}.", setting=setting, reason=reason)
