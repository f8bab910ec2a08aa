from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analysis.slot import GUTTER, MOST_HEADLINES
from library.accounts.access import allow
from library.accounts.models import Role


@allow(Role.VIEWER)
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "slots/page.html", {"rules": {"gutter": asdict(GUTTER), "mostHeadlines": MOST_HEADLINES}})
