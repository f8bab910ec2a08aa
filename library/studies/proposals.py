"""Keywords that learn: proposing one for more photos, and learning from the answers. Only a user ever tags."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef

from analysis import backbone, mfom
from analysis.arrays import Floats, Integers
from analysis.scenes import Describer
from library.catalog import reversible
from library.catalog.keywords import tag
from library.catalog.models import Keyword, Photo, Tagging
from library.errors import Refusal
from library.search.column_kinds import read_integers
from library.search.column_store import current_columns
from library.search.query import Query, matching_ids
from library.studies.models import RejectedKeyword
from library.studies.scene_table import current_table

FEWEST_EXAMPLES, FEWEST_PHOTOS = 3, 20
MOST_OF_A_KIND = 1000  # Examples, rejections or untagged photos to learn from.


@dataclass(frozen=True)
class Proposal:
    keyword: str
    score: float


@dataclass(frozen=True)
class _Lesson:
    discriminant: mfom.Discriminant
    settled: Integers  # The rows of photos that have the keyword, or were rejected for it.


def default_describer() -> Describer:
    return "backbone" if backbone.MODEL.path() else "terms"


def keep_warm() -> None:
    """So that no page has to read every photo's scene."""
    if Tagging.objects.exists():
        current_table(default_describer())


class Learner:
    """The library's scenes as they are now."""

    def __init__(self, describer: Describer | None = None) -> None:
        self.describer = describer or default_describer()
        self._table = current_table(self.describer)
        self._present = self._table.rows_of(matching_ids(Query()))
        if len(self._present) < FEWEST_PHOTOS:
            raise Refusal(
                f"Keywords need {FEWEST_PHOTOS} analysed photos to learn; the library has {len(self._present)}."
            )

    def photos_for(self, keyword: Keyword) -> tuple[Integers, Floats]:
        """The photos that it is proposed for and their scores, best first."""
        if (lesson := self._learn(keyword)) is None:
            raise Refusal(f"Tag at least {FEWEST_EXAMPLES} analysed photos with “{keyword.name}” first; ten work well.")
        logits = lesson.discriminant.logits(self._table.vectors)
        logits[lesson.settled] = -1
        rows = self._present[logits[self._present] > 0]
        rows = rows[np.argsort(-logits[rows], kind="stable")]
        return self._table.ids[rows], mfom.score(logits[rows])

    def keywords_for(self, photo_ids: Collection[int]) -> dict[int, list[Proposal]]:
        """Best first; none for a photo that fits no keyword, or is not analysed yet."""
        if not (keywords := learnable_keywords()):
            raise Refusal(f"Tag at least {FEWEST_EXAMPLES} photos with one keyword first; ten work well.")
        rows = self._table.rows_of(np.unique(list(photo_ids)))
        ids, vectors = self._table.ids[rows], self._table.vectors[rows]
        found: dict[int, list[tuple[float, str]]] = {id_: [] for id_ in photo_ids}
        for keyword, _ in keywords:
            if lesson := self._learn(keyword):
                logits = lesson.discriminant.logits(vectors)
                for at in np.flatnonzero((logits > 0) & ~np.isin(rows, lesson.settled)):
                    found[int(ids[at])].append((float(logits[at]), keyword.path))
        return {
            id_: [Proposal(path, round(float(mfom.score(logit)), 4)) for logit, path in sorted(fits, reverse=True)]
            for id_, fits in found.items()
        }

    def _learn(self, keyword: Keyword) -> _Lesson | None:
        examples = self._table.rows_of(matching_ids(Query({"keyword": (str(keyword.pk),)})))
        if len(examples) < FEWEST_EXAMPLES:
            return None
        rejected = self._table.rows_of(read_integers(keyword.rejections.all(), "photo")[0])
        settled = np.union1d(examples, rejected)
        kinds = (examples, np.setdiff1d(rejected, examples), self._present[~np.isin(self._present, settled)])
        samples = (self._table.vectors[rows[:: len(rows) // MOST_OF_A_KIND + 1]] for rows in kinds)
        return _Lesson(mfom.learn(*samples), settled)


def learnable_keywords() -> list[tuple[Keyword, int]]:
    """With how many photos have each. One that only gathers other keywords, as "Places" does, is left out."""
    with current_columns() as columns:
        counts = columns.links["keyword"].count(columns.present())
    enough = [id_ for id_, count in counts.items() if count >= FEWEST_EXAMPLES]
    keywords = Keyword.objects.filter(id__among=enough).filter(Exists(Tagging.objects.filter(keyword=OuterRef("pk"))))
    return [(keyword, counts[keyword.pk]) for keyword in keywords.order_by("key")]


@transaction.atomic
def answer(keyword: Keyword, accepted: Collection[int] = (), rejected: Collection[int] = ()) -> None:
    reversible.delete(keyword.rejections.filter(photo__among=accepted))
    tag(accepted, keyword)
    new = Photo.objects.filter(id__among=rejected).exclude(id__in=keyword.rejections.values("photo"))
    reversible.insert(
        [RejectedKeyword(keyword_id=keyword.pk, photo_id=id_) for id_ in new.values_list("id", flat=True)]
    )
