"""How a page declares who may use it. One that declares nothing is closed."""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar, cast

from django.http import HttpRequest

from library.accounts.models import Role, User

View = TypeVar("View", bound=Callable[..., Any])


class Outsider(Enum):
    """Callers with no session."""

    ANYONE = "the sign-in pages"
    SHARE_VISITOR = "the view checks a share's token"
    API_CALLER = "each operation declares its own role"


def allow(who: Role | Outsider) -> Callable[[View], View]:
    """Open a view to this role and those above it. Put it above any other decorator."""

    def declare(view: View) -> View:
        view.__dict__["allowed"] = who
        return view

    return declare


def allowed(view: Callable[..., Any]) -> Role | Outsider | None:
    return getattr(view, "allowed", None)


def user_of(request: HttpRequest) -> User:
    """The caller of a page or an API operation that needs a role."""
    return cast(User, request.user)
