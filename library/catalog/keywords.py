"""Tagging photos."""

import unicodedata
from collections.abc import Collection, Sequence

from django.db import transaction

from library.catalog.models import Keyword, Photo, Tagging
from library.catalog.models.keywords import SEPARATOR
from library.errors import Refusal

MAX_PATH_LENGTH = 500


def keyword_at(path: str | Sequence[str]) -> Keyword:
    """The keyword "Places|Italy" or ("Places", "Italy"), made with its parents if need be. Letter case is ignored."""
    text = unicodedata.normalize("NFC", path if isinstance(path, str) else SEPARATOR.join(path))
    if len(text) > MAX_PATH_LENGTH:
        raise Refusal(f"A keyword and its parents may have {MAX_PATH_LENGTH} characters at most.")
    keyword = None
    for name in filter(None, (" ".join(part.split()) for part in text.split(SEPARATOR))):
        full: str = f"{keyword.path}{SEPARATOR}{name}" if keyword else name
        fields: dict[str, object] = {"parent": keyword, "name": name, "path": full}
        keyword, _ = Keyword.objects.get_or_create(key=full.casefold(), defaults=fields)
    if keyword is None:
        raise Refusal("A keyword needs a name.")
    return keyword


@transaction.atomic
def tag(photo_ids: Collection[int], keyword: Keyword) -> None:
    Photo.objects.filter(id__among=photo_ids).change()
    Tagging.objects.bulk_create([Tagging(photo_id=id_, keyword=keyword) for id_ in photo_ids], ignore_conflicts=True)
