"""The import page and the reports. What they change, they change through the API."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from library.accounts.access import allow, user_of
from library.accounts.models import Role
from library.catalog.models import Outcome
from library.sources import imports, roots
from library.sources.flickr import account

RECENT = 8


@allow(Role.EDITOR)
def page(request: HttpRequest) -> HttpResponse:
    found = account.credentials()
    flickr = {"has_key": bool(found.key), "can_sign_in": bool(found.secret), "username": found.username}
    return render(request, "sources/page.html", {"flickr": flickr, **_recent(request), **_folders(request)})


@allow(Role.EDITOR)
def recent(request: HttpRequest) -> HttpResponse:
    return render(request, "sources/recent.html", _recent(request))


@allow(Role.OWNER)
def folders(request: HttpRequest) -> HttpResponse:
    return render(request, "sources/folders.html", _folders(request))


@allow(Role.EDITOR)
def report(request: HttpRequest, import_id: int) -> HttpResponse:
    found = get_object_or_404(imports.visible_to(user_of(request)), id=import_id)
    outcome = request.GET.get("outcome")
    if outcome not in Outcome.values:
        worth_a_look = (Outcome.FAILED, Outcome.SKIPPED, Outcome.ADDED, Outcome.UPDATED, Outcome.PRESENT)
        outcome = next((kind for kind in worth_a_look if found.counts[kind]), Outcome.ADDED)
    listed = found.counts[outcome] - (found.unchanged if outcome == Outcome.PRESENT else 0)
    page = Paginator(range(listed), imports.LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "report": found,
        "tabs": [(kind, kind.label, found.counts[kind]) for kind in Outcome],
        "outcome": outcome,
        "lines": imports.lines_of(found, outcome, page.number, user_of(request)),
        "page": page,
    }
    return render(request, "sources/report.html", context)


def _recent(request: HttpRequest) -> dict[str, Any]:
    reports = list(imports.visible_to(user_of(request))[:RECENT])
    return {"reports": reports, "busy": any(not report.finished for report in reports)}


def _folders(request: HttpRequest) -> dict[str, Any]:
    return {"roots": roots.states() if user_of(request).is_owner else []}
