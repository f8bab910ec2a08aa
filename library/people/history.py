"""Decisions about people in a user's undo history, which they share with the library's other edits."""

from contextlib import AbstractContextManager

from library.accounts.models import User
from library.catalog import undo
from library.catalog.models import Edit
from library.errors import Refusal

PREFIX = "People: "  # Of an edit's title.


def recording(user: User, title: str) -> AbstractContextManager[None]:
    return undo.undoable(user, PREFIX + title)


def decision_title(action: str, count: int, name: str) -> str:
    faces = "a face" if count == 1 else f"{count:,} faces"
    whom = {"name": f" “{name}”", "reject": f" as “{name}”"}.get(action, "")
    return f"{action} {faces}{whom}"


def last_decision(user: User) -> tuple[int, str] | None:
    """The id and title of the edit that undo would take back, if it is about people."""
    latest = Edit.objects.filter(user=user, undone=False).order_by("-id").values_list("id", "title").first()
    return (latest[0], latest[1].removeprefix(PREFIX)) if latest and latest[1].startswith(PREFIX) else None


def take_back(user: User, edit_id: int | None = None) -> str:
    """Returns its title. `edit_id` is the one that a page offered, which may be out of date."""
    last = last_decision(user)
    if last is None or edit_id not in (None, last[0]):
        raise Refusal("Your latest change is another, or there is none. Undo in the library takes back each in turn.")
    undo.undo(user)
    return last[1]
