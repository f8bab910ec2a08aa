"""One description of a set of photos, for the grid, smart collections and searches."""

from dataclasses import dataclass

import numpy as np
from django.http import QueryDict

from analysis.arrays import Integers
from library.catalog.models import Photo


@dataclass(frozen=True)
class Query:
    collection: int | None = None

    @classmethod
    def parse(cls, params: QueryDict | str) -> "Query":
        """From a URL's parameters; those that are not filters are ignored."""
        params = QueryDict(params) if isinstance(params, str) else params
        return cls(int(params["collection"]) if "collection" in params else None)  # type: ignore[arg-type]


def matching_ids(query: Query) -> Integers:
    """The photos that pass the query's filters, in no particular order."""
    photos = Photo.objects.present()
    if query.collection:
        photos = photos.filter(memberships__collection=query.collection)
    return np.array(photos.values_list("id", flat=True), np.int64)
