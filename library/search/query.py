"""One description of a set of photos, for the grid, smart collections and searches."""

import re
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from django.http import QueryDict

from analysis.arrays import Integers, Mask
from library.catalog.models import Collection, Member
from library.errors import Refusal
from library.search.attributes import ATTRIBUTES, NONE
from library.search.column_kinds import mask_of, read_integers
from library.search.column_store import current_columns
from library.search.columns import Columns
from library.search.folders import FOLDER_KEY, folder_mask
from library.search.text import text_mask

MAX_TEXT_LENGTH, MAX_VALUES = 200, 200
SORTS = ("taken", "added", "name", "rating", "manual")
LINKS = ("keyword", "person")

_ID = ("[0-9]{1,9}", "a whole number")
_DATE = ("[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?", "a date such as 2024, 2024-05 or 2024-05-17")
_TEXT = (f"(?s).{{1,{MAX_TEXT_LENGTH}}}", f"{MAX_TEXT_LENGTH} characters at most")


def _one_of(*values: str) -> tuple[str, str]:
    return "|".join(map(re.escape, values)), f"one of {', '.join(values)}"


# Each parameter's pattern, and how to say what it wants.
FILTERS = {
    **{name: _one_of(*it.names, NONE) if it.closed else ("(?s).+", "text") for name, it in ATTRIBUTES.items()},
    **dict.fromkeys(LINKS, (f"{_ID[0]}|{NONE}", f"an id, or {NONE}")),
    "date": (f"{_DATE[0]}|{NONE}", _DATE[1]),
    "since": _DATE,
    "until": _DATE,
    "min_rating": _one_of(*"012345"),
    "q": _TEXT,
    "collection": _ID,
    "folder": (FOLDER_KEY, "the key of a folder"),
    "trash": _one_of("1"),
}
ARRANGEMENT = {"sort": _one_of(*SORTS), "order": _one_of("asc", "desc"), "stacks": _one_of("open")}


@dataclass(frozen=True)
class Query:
    """A photo must pass every filter, and passes one by matching any of its values."""

    filters: dict[str, tuple[str, ...]] = field(default_factory=dict)
    sort: str = ""  # One of SORTS; empty for what suits the query.
    order: str = ""
    stacks: str = ""

    @classmethod
    def parse(cls, params: QueryDict | str) -> "Query":
        """From a URL's parameters; those that are empty or not ours are ignored."""
        if isinstance(params, str):
            if params.count("&") > MAX_VALUES:
                raise Refusal(f"A query may have {MAX_VALUES} parameters at most.")
            params = QueryDict(params.removeprefix("?"))
        filters = {name: values for name, form in FILTERS.items() if (values := _checked(params, name, *form))}
        arrangement = {name: value for name, form in ARRANGEMENT.items() for value in _checked(params, name, *form)}
        return cls(filters, **arrangement)

    @classmethod
    def parse_strictly(cls, text: str) -> "Query":
        """For a query that photos are changed by or that is saved: a misspelt filter must not select everything."""
        query = cls.parse(text)
        if unknown := QueryDict(text.removeprefix("?")).keys() - FILTERS.keys() - ARRANGEMENT.keys():
            raise Refusal(f"There is no filter called “{min(unknown)[:40]}”. Choose from {', '.join(FILTERS)}.")
        return query

    def __str__(self) -> str:
        """The query string that parses to this."""
        params = QueryDict(mutable=True)
        for name, values in self.filters.items():
            params.setlist(name, list(values))
        params.update({name: value for name in ARRANGEMENT if (value := getattr(self, name))})
        return params.urlencode()

    @property
    def collection(self) -> int | None:
        """The collection that is being looked at, if there is just one."""
        named = self.filters.get("collection", ())
        return int(named[0]) if len(named) == 1 else None


def _checked(params: QueryDict, name: str, pattern: str, wanted: str) -> tuple[str, ...]:
    values = tuple(dict.fromkeys(filter(None, map(str.strip, params.getlist(name)))))
    if len(values) > MAX_VALUES:
        raise Refusal(f"“{name}” may have {MAX_VALUES} values at most.")
    for value in values:
        if not re.fullmatch(pattern, value) or "\0" in value:
            raise Refusal(f"“{name}” must be {wanted}, not “{value[:40]}”.")
    return values


def matching_ids(query: Query) -> Integers:
    """The photos that pass the query's filters, by rising id. Folded stacks hide nothing here."""
    with current_columns() as columns:
        return np.flatnonzero(matching_mask(columns, query))


def matching_mask(columns: Columns, query: Query, within: frozenset[int] = frozenset()) -> Mask:
    """`within` holds the collections whose own rules led to this query."""
    return reduce(np.logical_and, filter_masks(columns, query, within).values())


def filter_masks(columns: Columns, query: Query, within: frozenset[int] = frozenset()) -> dict[str, Mask]:
    """Who passes each filter. There is always one for "trash"."""
    masks = {"trash": columns["exists"] & (columns["trashed"] == ("trash" in query.filters))}
    for name, values in query.filters.items():
        if name != "trash":
            masks[name] = _passing(columns, name, values, within)
    return masks


def _passing(columns: Columns, name: str, values: tuple[str, ...], within: frozenset[int]) -> Mask:
    match name:
        case "q":
            return text_mask(columns, " ".join(values)[:MAX_TEXT_LENGTH])
        case "collection":
            return _collections_mask(columns, {int(value) for value in values}, within)
        case "folder":
            return reduce(np.logical_or, (folder_mask(columns, key) for key in values))
        case "keyword" | "person":
            links = columns.links[name]
            linked = links.linked_to([int(value) for value in values if value != NONE], columns.size)
            return linked | ~mask_of(links.photos, columns.size) if NONE in values else linked
    wanted = set(values)
    column, accepts = {
        "date": ("date", lambda day: day.startswith(values)),
        "since": ("date", lambda day: day != NONE and day >= min(values)),
        "until": ("date", lambda day: day != NONE and any(day[: len(last)] <= last for last in values)),
        "min_rating": ("rating", lambda stars: stars >= min(values)),
    }.get(name, (name, wanted.__contains__))
    return columns.vocabularies[column].accepted(columns[column], accepts)


def _collections_mask(columns: Columns, ids: set[int], within: frozenset[int]) -> Mask:
    """A set holds all that its collections hold. A rule that leads back to its own collection adds nothing."""
    found: dict[int, Collection] = {}
    level = Collection.objects.filter(id__in=ids)
    while level := level.exclude(id__among=[*within, *found]):
        found |= {collection.pk: collection for collection in level}
        level = Collection.objects.filter(parent__among=[collection.pk for collection in level])
    mask = mask_of(read_integers(Member.objects.filter(collection__among=found), "photo")[0], columns.size)
    for collection in found.values():
        if collection.kind == Collection.Kind.SMART:
            mask |= matching_mask(columns, Query.parse(collection.query), within | {collection.pk})
    return mask
