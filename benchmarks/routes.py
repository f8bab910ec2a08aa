"""The product's URL patterns, and which of them a benchmark has not asked for."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.urls import URLResolver, get_resolver, resolve


def patterns(resolver: URLResolver | None = None, prefix: str = "/") -> Iterator[tuple[str, Callable[..., Any]]]:
    """Each with its view."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from patterns(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry.callback


def unvisited(paths: Iterable[str]) -> list[str]:
    return sorted({pattern for pattern, _ in patterns()} - {f"/{resolve(path).route}" for path in paths})
