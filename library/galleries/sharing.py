"""Links that show one gallery to people with no account."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from library.galleries import curating
from library.galleries.contents import Exhibit, chapters_of, check_size, exhibits_in, members_of
from library.galleries.models import Gallery, Share


def share(
    gallery: Gallery,
    *,
    label: str = "",
    days: int | None = None,
    password: str = "",
    allows_picks: bool = False,
    allows_comments: bool = False,
) -> Share:
    """The link shows the gallery as it is at each visit, less any photo that is `held_back`."""
    check_size(members_of(gallery).count())
    return Share.objects.create(
        gallery=gallery,
        label=label,
        expires=timezone.now() + timedelta(days=days) if days else None,
        password=make_password(password) if password else "",
        allows_picks=allows_picks,
        allows_comments=allows_comments,
    )


def revoke(link: Share) -> None:
    """What its visitors picked and said is kept."""
    link.revoked = True
    link.save(update_fields=["revoked"])


def held_back(gallery: Gallery) -> list[Exhibit]:
    return [exhibit for exhibit in exhibits_in(chapters_of(gallery)) if exhibit.held_back]


@transaction.atomic
def permit(gallery: Gallery, photo_ids: list[int]) -> None:
    for photo_id in photo_ids:
        curating.annotate(gallery, photo_id, permitted=True)


def address_of(link: Share, request: HttpRequest | None = None) -> str:
    """At the server's public address if it has one; else at the one that the editor is using."""
    if settings.PUBLIC_URL or request is None:
        return f"{settings.PUBLIC_URL}{link.get_absolute_url()}"
    return request.build_absolute_uri(link.get_absolute_url())
