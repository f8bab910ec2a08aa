"""The loose shapes of Flickr's JSON."""

import html
import re
from typing import Any

from library.catalog.media import values

Reply = dict[str, Any]


def whole(value: object) -> int:
    """Any number may come as a string, or not at all."""
    return int(found[1]) if (found := re.fullmatch(r"(-?[0-9]{1,18})(\.0*)?", str(value).strip())) else 0


def content(value: Any) -> str:
    """Text may be wrapped in {"_content": ...}, and a title of digits may be a number."""
    value = value.get("_content") if isinstance(value, dict) else value
    return "" if value is None else values.text(str(value)) or ""


def plain_text(markup: Any) -> str:
    text = re.sub(r"(?i)<br\s*/?>\n?", "\n", content(markup))
    return values.text(html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", text))) or ""


def objects(value: Any) -> list[Reply]:
    """A list of one may come as the one, and an empty object as an empty list."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def first(value: Any) -> Reply:
    return next(iter(objects(value)), {})
