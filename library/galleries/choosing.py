"""Sightline's help with a gallery: suggesting photos, drafting a whole one, and arranging it."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.http import QueryDict

from analysis import signature
from analysis.arrays import Floats, Integers
from analysis.layout import TAGS
from analysis.variety import flowing, varied
from library.catalog.models import Photo
from library.errors import Refusal
from library.galleries import curating
from library.galleries.contents import members_of
from library.galleries.models import Dismissal, Entry, Gallery
from library.search import composition
from library.search.query import Query, matching_ids
from library.search.table import current_table
from library.search.wishes import Like, parse_wish

POOL = 4  # Candidates for each place.
MOST_SEEDS = 6
UNRATED = 2.5  # Stars. A photo that nobody has judged comes before one that was judged poor.
LAYER_OF_LAYOUT = {"perspective": "vanishing", "horizon": "horizon", "subject": "subject", "diagonal": "diagonals"}


def suggestions(gallery: Gallery, count: int) -> list[Photo]:
    """Like the gallery's photos, but neither copies of those nor of each other. Dismissed ones never return."""
    own, _ = composition.signatures_of(list(members_of(gallery).values_list("photo", flat=True)[:500]))
    if not len(own):
        raise Refusal("Suggestions follow the gallery's own photos. Add one that has been analysed first.")
    seen = [
        *gallery.collection.members.values_list("photo", flat=True),
        *gallery.dismissals.values_list("photo", flat=True),
    ]
    among = np.setdiff1d(eligible(Query()), seen)
    # A gallery may hold several kinds of composition, and their average would be like none of them.
    seeds = own[varied(np.zeros(len(own)), composition.likeness_matrix(own), MOST_SEEDS)]
    fits: dict[int, float] = {}
    for seed in seeds.tolist():
        ids, scores = composition.ranking(Like((seed,)), among, -(-POOL * count // len(seeds)))
        for id_, fit in zip(ids.tolist(), _stretched(scores).tolist(), strict=True):
            fits[id_] = max(fit, fits.get(id_, 0))
    return _best_and_least_alike(np.array(list(fits), np.int64), np.array(list(fits.values())), count)


def dismiss(gallery: Gallery, photo_ids: Sequence[int]) -> None:
    known = Photo.objects.filter(id__among=photo_ids).values_list("id", flat=True)
    Dismissal.objects.bulk_create([Dismissal(gallery=gallery, photo_id=id_) for id_ in known], ignore_conflicts=True)


def draft(name: str, search: str, count: int) -> Gallery:
    """A new gallery for a query string: `sketch=`, `like=` or `picture=`, or else `layout=`; and any filters."""
    query, wish = Query.parse(search), parse_wish(search.removeprefix("?"))
    among = eligible(query)
    tag = QueryDict(search.removeprefix("?")).get("layout", "")
    layers: dict[int, list[str]] = {}
    ids: Integers
    if wish is not None:
        matches = composition.search(wish, among, POOL * count)
        members = Photo.objects.only("rating", "flag").in_bulk(
            [i for m in matches for i in (m.photo_id, *m.duplicates)]
        )
        # Of a burst, the best-rated stands for all.
        bursts = ([members[i] for i in (match.photo_id, *match.duplicates) if i in members] for match in matches)
        best_of = {max(burst, key=_stars).pk: match for burst, match in zip(bursts, matches, strict=True) if burst}
        ids, scores = np.array(list(best_of), np.int64), np.array([match.score for match in best_of.values()])
        layers = {id_: match.layers[:1] for id_, match in best_of.items()}
    elif tag in TAGS:
        table = current_table()
        columns = table.known_columns(among)
        clarity = signature.tag_score(table.signatures, tag)[columns]
        best = np.argsort(-clarity, kind="stable")[: POOL * count]
        ids, scores = table.ids[columns[best]], clarity[best]
        if layer := LAYER_OF_LAYOUT.get(tag.partition("-")[0]):
            layers = {id_: [layer] for id_ in ids.tolist()}
    else:
        raise Refusal("A draft starts from a sketch, a photo or a layout.")
    if not len(ids):
        raise Refusal(composition.why_nothing(among))
    chosen = [photo.pk for photo in _best_and_least_alike(ids, _stretched(scores), count)]
    chosen = _flowing(chosen)
    with transaction.atomic():
        gallery = curating.create(name, chosen)
        Entry.objects.bulk_create(Entry(member=m, layers=layers.get(m.photo_id, [])) for m in members_of(gallery))
    return gallery


def arrange(gallery: Gallery) -> None:
    """Within each section, which keeps its opening photo."""
    curating.reorder(gallery, {section: _flowing(ids) for section, ids in curating.order_of(gallery).items()})


def eligible(query: Query) -> Integers:
    """What passes the filters, is not rejected and is not in the trash."""
    barred = matching_ids(Query.parse("trash=1" if "trash" in query.filters else "flag=rejected"))
    return np.setdiff1d(matching_ids(query), barred, assume_unique=True)


def _flowing(ids: list[int]) -> list[int]:
    return [ids[index] for index in flowing(composition.likeness_matrix(ids))] if ids else []


def _stretched(scores: Floats) -> Floats:
    return np.asarray((scores - scores.min()) / max(np.ptp(scores), 1e-6)) if len(scores) else scores


def _stars(photo: Photo) -> float:
    return (photo.rating or UNRATED) + (photo.flag == Photo.Flag.PICKED)


def _best_and_least_alike(ids: Integers, fits: Floats, count: int) -> list[Photo]:
    """Fit, stars and variety count about equally."""
    photos = Photo.objects.in_bulk(ids.tolist())
    present = np.isin(ids, list(photos))
    pool = [photos[id_] for id_ in ids[present].tolist()]
    merit = 0.6 * fits[present] + np.array(list(map(_stars, pool))) / 5
    return [pool[index] for index in varied(merit, composition.likeness_matrix(ids[present]), count)]
