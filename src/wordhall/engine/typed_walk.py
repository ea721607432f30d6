"""Finds or replaces every value of one type inside a dataclass, going by its annotations.

That is how the engine knows which players a match names, and which strings of a screen to translate.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import is_dataclass
from functools import cache, partial
from itertools import cycle
from types import UnionType
from typing import Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Change = Callable[[Any], Any]
Walker = Callable[[Any, Change], Any]
Finder = Callable[[Any], Iterable[Any]]


def replace_all(value: T, leaf: Any, change: Change) -> T:
    """A copy in which each value annotated as `leaf` has gone through `change`.

    If two keys of a dict become one, their numbers are added and their lists joined. Otherwise the first stays.
    """
    changes = {}
    for name, walk in _walkers(type(value), leaf):  # type: ignore[arg-type]
        old = getattr(value, name)
        if (new := walk(old, change)) is not old and (new != old or leaf is str):
            changes[name] = new
    if not changes:
        return value
    if hasattr(value, "_replace"):
        return value._replace(**changes)  # type: ignore[no-any-return]
    value = copy(value)
    for name, new in changes.items():
        object.__setattr__(value, name, new)
    return value


def find_all(value: object, leaf: Any) -> set[Any]:
    found: set[Any] = set()
    for name, find in _finders(type(value), leaf):  # type: ignore[arg-type]
        if field := getattr(value, name):
            found.update(find(field))
    return found


@cache
def _walkers(kind: type, leaf: Any) -> list[tuple[str, Walker]]:
    """For each field that can hold the leaf, how to get at it."""
    return [(name, walk) for name, hint in _hints(kind).items() if (walk := _walker(hint, leaf))]


@cache
def _finders(kind: type, leaf: Any) -> list[tuple[str, Finder]]:
    hints = _hints(kind)
    return [(name, _finder(hints[name], leaf, walk)) for name, walk in _walkers(kind, leaf)]


def _hints(kind: type) -> dict[str, Any]:
    try:
        return get_type_hints(kind) if _has_fields(kind) else {}
    except NameError:  # an annotation names something that is only imported for the type checker
        return {}


def _finder(hint: Any, leaf: Any, walk: Walker) -> Finder:
    """This runs at every step of a match, so the usual shapes are read directly. Any other is walked."""
    origin, inner = get_origin(hint), get_args(hint)
    if hint in (leaf, leaf | None):
        return lambda value: (value,)
    if origin in (list, set, dict) and inner[0] is leaf and not any(_walker(each, leaf) for each in inner[1:]):
        return iter
    if origin is None:
        return partial(find_all, leaf=leaf)

    def find(value: Any) -> list[Any]:
        found: list[Any] = []

        def note(item: T) -> T:
            found.append(item)
            return item

        walk(value, note)
        return found

    return find


def _has_fields(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields") or hasattr(kind, "model_fields")


def _walker(hint: Any, leaf: Any) -> Walker | None:
    origin, inner = get_origin(hint), get_args(hint)
    if hint is leaf:
        stored_as = getattr(leaf, "__supertype__", leaf)
        return lambda value, change: change(value) if isinstance(value, stored_as) else value
    if origin is None:
        return (lambda value, change: replace_all(value, leaf, change)) if _has_fields(hint) else None
    walkers = [_walker(each, leaf) for each in inner if each is not ...]
    if origin in (ClassVar, Literal) or not any(walkers):
        return None
    if origin in (Union, UnionType):
        return _in_turn([walk for walk in walkers if walk])
    steps = [walk or (lambda value, change: value) for walk in walkers]
    return _in_mapping(*steps) if issubclass(origin, Mapping) else _in_items(steps)


def _in_turn(walkers: list[Walker]) -> Walker:
    """Each walker passes over a value that is not of its kind."""

    def walk(value: Any, change: Change) -> Any:
        for each in walkers:
            value = each(value, change)
        return value

    return walk


def _in_items(walkers: list[Walker]) -> Walker:
    def walk(items: Any, change: Change) -> Any:
        if not isinstance(items, list | tuple | set | frozenset):
            return items
        return type(items)([walk_item(item, change) for walk_item, item in zip(cycle(walkers), items)])

    return walk


def _in_mapping(walk_key: Walker, walk_value: Walker = lambda value, change: value) -> Walker:
    def walk(mapping: Any, change: Change) -> Any:
        if not isinstance(mapping, Mapping):
            return mapping
        new: dict[Any, Any] = {}
        if type(mapping) is not dict and isinstance(mapping, dict):  # a Counter must stay one
            new = copy(mapping)
            new.clear()
        for old_key, old_value in mapping.items():
            key, value = walk_key(old_key, change), walk_value(old_value, change)
            if key not in new:
                new[key] = value
            elif type(value) is int or isinstance(value, list):
                new[key] = new[key] + value
        return new

    return walk
