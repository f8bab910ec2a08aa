"""What filters, facets and sorting ask about, for every photo, in memory.

SQL cannot count seventeen facets of a million rows while the user waits; NumPy can. The database stays the truth: a
process catches up by reading the photos whose revision is newer than the last that it saw.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from analysis.arrays import Integers, Mask
from library.catalog.models import Counter, Face, File, Keyword, Photo, Tagging
from library.catalog.models.photos import REVISION
from library.catalog.trash import ERASURES
from library.search.attributes import ATTRIBUTES, shown_aspect
from library.search.column_kinds import Links, Vocabulary, mask_of, no_ids, read_integers, reordered

ROWS_AT_ONCE = 20_000
SEARCHED = ("name", "title", "caption", "creator", "copyright")
PLAIN = {
    "exists": bool,
    "trashed": bool,
    "taken": np.int64,  # Microseconds since 1970; the time of import where it is unknown.
    "width": np.int32,
    "height": np.int32,
    "aspect": np.float32,  # After the crop.
    "stack": np.int32,  # 0 for none.
    "stack_position": np.int32,
    "name": object,  # As it sorts.
    "text": object,  # As it is searched.
}
CODED = (*ATTRIBUTES, "folders")
ORDERED = ("taken", "name")

_FIELDS = {"id", "trashed", "added", "stack", "stack_position", *SEARCHED}.union(
    *(attribute.fields for attribute in ATTRIBUTES.values())
)
_ACCENTS, _NUMBER = re.compile("[\u0300-\u036f]"), re.compile("[0-9]+")
_EPOCH, _MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)


def folded(text: str) -> str:
    """Without letter case or accents."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def natural(name: str) -> str:
    """Sorts "img2" before "IMG10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), folded(name))


class Columns:
    def __init__(self) -> None:
        self.revision, self.erasures = -1, 0
        self.arrays: dict[str, NDArray[Any]] = {name: np.empty(0, kind) for name, kind in PLAIN.items()}
        self.arrays |= {name: no_ids() for name in CODED}
        self.vocabularies = {name: Vocabulary({"": 0}) for name in CODED}  # "" is the value of ids with no photo.
        self.links = {"keyword": Links(), "person": Links()}
        self.orders = {name: no_ids() for name in ORDERED}

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.arrays[name]

    @property
    def size(self) -> int:
        return len(self["exists"])

    def present(self) -> Mask:
        return np.asarray(self["exists"] & ~self["trashed"])

    def catch_up(self) -> int:
        """Returns how many photos had to be read."""
        counters = dict(Counter.objects.filter(name__in=[REVISION, ERASURES]).values_list("name", "value"))
        revision, erasures = counters.get(REVISION, 0), counters.get(ERASURES, 0)
        changed = no_ids()
        if revision != self.revision:
            [changed] = read_integers(Photo.objects.filter(revision__gt=self.revision), "id")
            self._read(np.sort(changed))
        if erasures != self.erasures:
            self["exists"][~mask_of(read_integers(Photo.objects.all(), "id")[0], self.size)] = False
        self.revision, self.erasures = revision, erasures
        return len(changed)

    def _read(self, changed: Integers) -> None:
        if not len(changed):
            return
        self._make_room(int(changed[-1]) + 1)
        moved: dict[str, list[Integers]] = {name: [no_ids()] for name in ORDERED}
        for start in range(0, len(changed), ROWS_AT_ONCE):
            ids, values = self._rows(changed[start : start + ROWS_AT_ONCE].tolist())
            for name in ORDERED:
                moved[name].append(ids[(self[name][ids] != values[name]) | ~self["exists"][ids]])
            for name, column in values.items():
                self[name][ids] = column
        for name in ORDERED:
            self.orders[name] = reordered(self.orders[name], self[name], np.concatenate(moved[name]))
        mask, listed = mask_of(changed, self.size), changed.tolist()
        self.links["keyword"].replace(mask, *_keywords_and_their_parents(listed))
        named = Face.objects.filter(photo__among=listed, person__isnull=False)
        self.links["person"].replace(mask, *read_integers(named, "photo", "person"))

    def _make_room(self, size: int) -> None:
        if size > self.size:
            extra = size - self.size + size // 50
            for name, array in self.arrays.items():
                padding = np.full(extra, "", object) if array.dtype == object else np.zeros(extra, array.dtype)
                self.arrays[name] = np.concatenate([array, padding])

    def _rows(self, ids: list[int]) -> tuple[Integers, dict[str, NDArray[Any]]]:
        rows = list(Photo.objects.filter(id__among=ids).values_list(*_FIELDS))
        table = defaultdict(tuple, zip(_FIELDS, zip(*rows, strict=True), strict=False))
        times = zip(table["taken"], table["added"], strict=True)
        plain: dict[str, Iterable[Any]] = {
            "exists": [True] * len(rows),
            "trashed": map(bool, table["trashed"]),
            "taken": (((taken or added) - _EPOCH) // _MICROSECOND for taken, added in times),
            "width": table["width"],
            "height": table["height"],
            "aspect": map(shown_aspect, table["width"], table["height"], table["crop"]),
            "stack": (stack or 0 for stack in table["stack"]),
            "stack_position": table["stack_position"],
            "name": map(natural, table["name"]),
            "text": map(folded, map("\n".join, zip(*(table[name] for name in SEARCHED), strict=True))),
        }
        values = {name: np.fromiter(column, PLAIN[name], len(rows)) for name, column in plain.items()}
        for name, attribute in ATTRIBUTES.items():
            sources = [table[field] for field in attribute.fields]
            values[name] = self.vocabularies[name].encode(map(attribute.value, *sources))
        values["folders"] = self.vocabularies["folders"].encode(_folders(table["id"]))
        return np.array(table["id"], np.int32), values


def _folders(ids: tuple[int, ...]) -> Iterable[str]:
    """Each photo's folders, such as "7" or "7 12". Few combinations occur, so each is one value of a column."""
    found = defaultdict(set)
    for photo, folder in File.objects.filter(photo__among=ids).values_list("photo", "folder"):
        found[photo].add(folder)
    return (" ".join(map(str, sorted(found[photo]))) for photo in ids)


def _keywords_and_their_parents(ids: list[int]) -> tuple[Integers, Integers]:
    photos, keywords = read_integers(Tagging.objects.filter(photo__among=ids), "photo", "keyword")
    if not len(photos):
        return photos, keywords
    children, parents = read_integers(Keyword.objects.all(), "id", Coalesce("parent", 0))
    parent_of = np.zeros(max(children.max(initial=0), keywords.max()) + 1, np.int32)
    parent_of[children] = parents
    levels = []
    while len(photos):
        levels.append((photos, keywords))
        above = parent_of[keywords]
        photos, keywords = photos[above > 0], above[above > 0]
    all_photos, all_keywords = map(np.concatenate, zip(*levels, strict=True))
    return all_photos, all_keywords
