"""Marks, words, stacks, the trash, and undoing them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from library.accounts.access import user_of
from library.accounts.api_access import EDITOR, OWNER
from library.browse.api import photos
from library.browse.api.selection import Selection, edit
from library.catalog import marks, stacks, trash, undo

CENTURY = 100 * 366 * 24 * 3600
Line = Annotated[str, Field(max_length=1000)]

router = Router(tags=["marks"])

_WHAT_CHANGES = {"rating": "stars", "add_stars": "stars", "taken": "capture time", "shift_seconds": "capture time"}
_STACKING: dict[str, tuple[str, Callable[[list[int]], None]]] = {
    "stack": ("Stack", stacks.stack),
    "unstack": ("Unstack", stacks.unstack),
    "take-out": ("Take out of stack", stacks.take_out),
    "top": ("Move to top of stack", stacks.put_on_top),
    "fold": ("Fold stack", partial(stacks.fold, folded=True)),
    "unfold": ("Unfold stack", partial(stacks.fold, folded=False)),
}


class Changes(Selection):
    """Only the fields that are given change."""

    rating: Annotated[int, Field(ge=0, le=5)] = 0
    add_stars: Annotated[int, Field(ge=-5, le=5)] = 0
    flag: Literal[-1, 0, 1] = Field(0, description="1 is a pick and -1 a reject.")
    label: Literal["", "red", "yellow", "green", "blue", "purple"] = ""
    title: Line = ""
    caption: Annotated[str, Field(max_length=10_000)] = ""
    creator: Line = ""
    copyright: Line = ""
    taken: datetime | None = Field(None, description="Local time, with an offset if it is known.")
    shift_seconds: Annotated[int, Field(ge=-2 * CENTURY, le=2 * CENTURY)] = 0


class Stacking(Selection):
    action: Literal["stack", "unstack", "take-out", "top", "fold", "unfold"]


@dataclass(frozen=True)
class Replayed:
    title: str | None  # Null if there was nothing left.


@photos.router.patch("/photos", tags=["marks"], auth=EDITOR, response={204: None})
def change_photos(request: HttpRequest, changes: Changes) -> None:
    """Set stars, flag, label, words or capture time."""
    ids, given = changes.photo_ids(), changes.model_dump(exclude_unset=True, exclude={"ids", "query"})
    with edit(request, "Change " + ", ".join(_WHAT_CHANGES.get(name, name) for name in given), ids):
        marks.mark(ids, **{name: given[name] for name in ("rating", "flag", "label", *marks.WORDS) if name in given})
        if changes.add_stars:
            marks.add_stars(ids, changes.add_stars)
        if "taken" in given:
            marks.set_capture_time(ids, changes.taken)
        if changes.shift_seconds:
            marks.shift_capture_time(ids, timedelta(seconds=changes.shift_seconds))


@router.post("/stacks", auth=EDITOR, response={204: None})
def change_stacks(request: HttpRequest, stacking: Stacking) -> None:
    """Stack photos, the first on top, or act on the stacks that they are in."""
    ids, (title, action) = stacking.photo_ids(), _STACKING[stacking.action]
    with edit(request, title, ids):
        action(ids)


@router.post("/trash", auth=EDITOR, response={204: None})
def move_to_trash(request: HttpRequest, selection: Selection) -> None:
    """Remove photos from the library. Their files are not touched."""
    ids = selection.photo_ids()
    with edit(request, "Remove from library", ids):
        trash.move_to_trash(ids)


@router.post("/trash/restore", auth=EDITOR, response={204: None})
def restore_from_trash(request: HttpRequest, selection: Selection) -> None:
    ids = selection.photo_ids()
    with edit(request, "Restore", ids):
        trash.restore(ids)


@router.delete("/trash", auth=OWNER, response={204: None})
def empty_trash(request: HttpRequest) -> None:
    """Forget the photos in the trash, with their marks and keywords. This cannot be undone. Files are not touched."""
    trash.empty_trash()


@router.post("/undo", auth=EDITOR, response=Replayed)
def undo_edit(request: HttpRequest) -> Replayed:
    """Take back the caller's latest edit."""
    return Replayed(undo.undo(user_of(request)))


@router.post("/redo", auth=EDITOR, response=Replayed)
def redo_edit(request: HttpRequest) -> Replayed:
    return Replayed(undo.redo(user_of(request)))
