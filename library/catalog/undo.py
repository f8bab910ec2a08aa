"""Undo and redo.

An edit is a list of steps, and a step is a call with the call that reverses it. Inside `undoable`, each step that is
performed is written down; outside, as in an import, it is just performed. Stored edits name their
functions by dotted path, so such a function must keep its module, name and parameters.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string

from library.accounts.models import User
from library.catalog.models import Counter, Edit
from library.catalog.models.photos import REVISION
from library.errors import Refusal

EDITS_KEPT = 100

Call = tuple[Callable[..., object], *tuple[Any, ...]]  # A function of a module, then arguments that msgpack can hold.

_steps: ContextVar[list[Any] | None] = ContextVar("steps", default=None)


def perform(call: Call, reverse: Call) -> None:
    call[0](*call[1:])
    record(call, reverse)


def record(call: Call, reverse: Call) -> None:
    """For a step whose effect is there already."""
    if (steps := _steps.get()) is not None:
        steps.append([(f"{made[0].__module__}.{made[0].__name__}", made[1:]) for made in (call, reverse)])


@contextmanager
def undoable(user: User, title: str) -> Iterator[None]:
    """One transaction, which becomes one edit in the user's history if it changes anything."""
    steps: list[Any] = []
    token = _steps.set(steps)
    try:
        with transaction.atomic():
            Counter.advance(REVISION)  # Edits take turns, and open pages notice each one.
            yield
            if steps:
                history = Edit.objects.filter(user=user)
                history.filter(undone=True).delete()
                Edit.objects.create(user=user, title=title, steps=zlib.compress(msgspec.msgpack.encode(steps), 1))
                history.filter(id__in=history.order_by("-id").values("id")[EDITS_KEPT:]).delete()
    finally:
        _steps.reset(token)


def undo(user: User) -> str | None:
    """Returns the title of the edit, or None if there is none left."""
    return _replay(user, backwards=True)


def redo(user: User) -> str | None:
    return _replay(user, backwards=False)


def _replay(user: User, backwards: bool) -> str | None:
    waiting = Edit.objects.filter(user=user, undone=not backwards).order_by("-id" if backwards else "id")
    edit = None
    try:
        with transaction.atomic():
            Counter.advance(REVISION)
            if (edit := waiting.first()) is None:
                return None
            steps = msgspec.msgpack.decode(zlib.decompress(edit.steps))
            for name, arguments in [step[1] for step in reversed(steps)] if backwards else [step[0] for step in steps]:
                import_string(name)(*arguments)
            waiting.filter(pk=edit.pk).update(undone=backwards)
    except (IntegrityError, Refusal) as error:
        assert edit is not None
        edit.delete()  # Or it would bar the way to those before it.
        verb = "undone" if backwards else "redone"
        raise Refusal(f"“{edit.title}” cannot be {verb}: what it changed has since been changed again.") from error
    return edit.title
