"""Reading what a page sends."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from library.errors import Refusal


def ids_in(params: QueryDict, name: str) -> list[int]:
    values = params.getlist(name)
    if not all(value.isdecimal() and len(value) < 10 for value in values):
        raise Refusal(f"“{name}” must be a whole number.")
    return [int(value) for value in values]


def number_in(params: QueryDict, name: str, default: int) -> int:
    return next(iter(ids_in(params, name)), default)


def back(request: HttpRequest, default: str) -> HttpResponse:
    """To the page that the form names as `next`."""
    given = request.POST.get("next", "")
    is_ours = given.startswith("/") and given.isprintable() and url_has_allowed_host_and_scheme(given[:2000], None)
    return redirect(given[:2000] if is_ours else default)
