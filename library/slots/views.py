from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analysis.framing.slot import GUTTER, MOST_HEADLINES
from library.accounts.access import allow
from library.accounts.models import Role
from library.compose.views import scope_of


@allow(Role.VIEWER)
def page(request: HttpRequest) -> HttpResponse:
    rules = {"gutter": asdict(GUTTER), "mostHeadlines": MOST_HEADLINES}
    return render(request, "slots/page.html", {"rules": rules} | scope_of(request))
