from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from library.accounts.access import allow
from library.accounts.models import Role
from library.galleries.curating import all_galleries


@allow(Role.VIEWER)
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/page.html", {"galleries": [pair for pair in all_galleries() if pair[1]]})
