"""The sets of photos that can be compared: collections, marks, keywords, folders, photographers and years."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np
from django.db.models import Count
from django.http import QueryDict

from analysis.arrays import Integers
from library.catalog.models import Collection, Keyword, Photo
from library.errors import Refusal
from library.search.attributes import ATTRIBUTES, NONE
from library.search.column_kinds import read_integers
from library.search.column_store import current_columns
from library.search.folders import FolderNode, folder_tree
from library.search.query import Query, matching_ids

MARKS, COLLECTIONS, PHOTOGRAPHERS, OWNERS = "Marks", "Collections", "Photographers", "Flickr owners"
YEARS, KEYWORDS, FOLDERS = "Years", "Keywords", "Folders"
MOST_OFFERED = 60  # Of each kind, on a page.


@dataclass(frozen=True)
class PhotoSet:
    kind: str
    name: str
    query: str  # The grid's filters, and `creator`. It is also the set's key.
    count: int | None = None

    def ids(self) -> Integers:
        """Rising."""
        ids = matching_ids(Query.parse(self.query))
        if creator := QueryDict(self.query).get("creator"):
            return np.intersect1d(ids, read_integers(Photo.objects.filter(creator=creator), "id")[0])
        return ids

    def within(self, other: "PhotoSet") -> "PhotoSet":
        return PhotoSet(self.kind, self.name, f"{self.query}&{other.query}")

    @property
    def url(self) -> str:
        """The grid has no filter for a creator, but its search finds the name."""
        return "/?" + "&".join(part.replace("creator=", "q=") for part in self.query.split("&"))


def all_sets() -> list[PhotoSet]:
    with current_columns() as columns:
        present = columns.present()
        flags, sources, days = (
            columns.vocabularies[it].count(columns[it][present]) for it in ("flag", "source", "date")
        )
        tagged, folders = columns.links["keyword"].count(present), folder_tree(columns)
    years: dict[str, int] = {}
    for day in sorted(days.keys() - {NONE}):
        years[day[:4]] = years.get(day[:4], 0) + days[day]
    own = [source for source in ATTRIBUTES["source"].names if source not in ("flickr", "sample")]
    creators = Photo.objects.filter(creator__gt="").values_list("creator", "source").annotate(Count("id"))
    authors: dict[str, tuple[bool, int]] = {}
    for creator, source, count in creators.order_by("creator"):
        on_flickr, before = authors.get(creator, (True, 0))
        authors[creator] = (on_flickr and source == "flickr", before + count)
    collections = Collection.objects.order_by("name").values_list("id", "name")
    keywords = Keyword.objects.filter(id__among=tagged).order_by("key").values_list("id", "path")
    return [
        PhotoSet(MARKS, "Picks", "flag=picked", flags.get("picked", 0)),
        PhotoSet(MARKS, "Rejects", "flag=rejected", flags.get("rejected", 0)),
        PhotoSet(MARKS, "Four stars or more", "min_rating=4"),
        PhotoSet(MARKS, "One or two stars", "rating=1&rating=2"),
        *(PhotoSet(COLLECTIONS, name, f"collection={id_}") for id_, name in collections),
        PhotoSet(PHOTOGRAPHERS, "My photos", urlencode({"source": own}, True), sum(sources.get(it, 0) for it in own)),
        *(
            PhotoSet(OWNERS if on_flickr else PHOTOGRAPHERS, name, urlencode({"creator": name}), count)
            for name, (on_flickr, count) in authors.items()
        ),
        *(PhotoSet(YEARS, year, f"date={year}", count) for year, count in years.items()),
        *(PhotoSet(KEYWORDS, path.replace("|", " › "), f"keyword={id_}", tagged[id_]) for id_, path in keywords),
        *_folders(folders),
    ]


def _folders(nodes: list[FolderNode]) -> Iterator[PhotoSet]:
    for node in nodes:
        yield PhotoSet(FOLDERS, node.name, f"folder={node.key}", node.count)
        yield from _folders(node.children)


def by_kind(sets: Iterable[PhotoSet], fewest: int) -> dict[str, list[PhotoSet]]:
    """To choose from: those that may have enough photos, and only the largest where there are many."""
    kinds: dict[str, list[PhotoSet]] = {}
    for it in sets:
        if it.count is None or it.count >= fewest:
            kinds.setdefault(it.kind, []).append(it)
    for kind, offered in kinds.items():
        largest = set(sorted(offered, key=lambda it: -(it.count or 0))[:MOST_OFFERED])
        kinds[kind] = [it for it in offered if it in largest or it.count is None]
    return kinds


def named_sets(texts: Iterable[str], known: list[PhotoSet] | None = None) -> list[PhotoSet]:
    known = known or all_sets()
    return [_named_set(text, known) for text in texts]


def _named_set(text: str, sets: list[PhotoSet]) -> PhotoSet:
    """By its query, by its name, or by "kind:name" where two share a name."""
    wanted = text.strip().casefold().replace("|", " › ")
    found = [it for it in sets if it.query == text] or [
        it for it in sets if wanted in (it.name.casefold(), f"{it.kind}:{it.name}".casefold())
    ]
    if len(found) > 1:
        raise Refusal(
            f"“{text}” could be {' or '.join(f'{it.query} ({it.kind})' for it in found[:5])}. Give one of those."
        )
    if found:
        return found[0]
    if "=" in text and Query.parse(text).filters:
        return PhotoSet("Filters", text, str(Query.parse(text)))
    raise Refusal(f"No collection, keyword, folder, photographer or year is called “{text[:200]}”.")


def sampled(ids: Integers, most: int) -> Integers:
    """The same ones each time, rising."""
    return np.sort(np.random.default_rng(0).choice(ids, most, replace=False)) if len(ids) > most else ids
