"""Tag photos, and list, rename or merge keywords.

A keyword is a name, or a path such as "Places|Italy|Rome". A photo is the path of its file, or its id.
"""

import argparse

from library.accounts.models import User
from library.catalog import keywords
from library.catalog.models import Keyword, Photo, Tagging
from library.catalog.naming import named_photo
from library.catalog.trash import sizes_without_trash
from library.catalog.undo import undoable
from library.cli.output import add_json_option, emit
from library.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, summary in (("add", "tag photos"), ("remove", "take a keyword off photos")):
        action = actions.add_parser(name, help=summary)
        action.add_argument("name", metavar="NAME")
        action.add_argument("photos", nargs="+", metavar="PHOTO")
    rename = actions.add_parser("rename", help="rename or move a keyword; if NEW exists, merge the two")
    rename.add_argument("name", metavar="NAME")
    rename.add_argument("new", metavar="NEW")
    actions.add_parser("list", help="every keyword, with its number of photos")
    for action in actions.choices.values():
        add_json_option(action)


def run(options: argparse.Namespace) -> None:
    listed = Keyword.objects.all() if options.action == "list" else Keyword.objects.filter(pk=_change(options).pk)
    counts = sizes_without_trash(Tagging.objects.filter(keyword__in=listed), "keyword", _trashed_ids())
    for id_, path in listed.order_by("key").values_list("id", "path"):
        emit(options, {"id": id_, "path": path, "photos": counts[id_]}, f"{counts[id_]:>7}  {path}")


def _trashed_ids() -> list[int]:
    return list(Photo.objects.filter(trashed__isnull=False).values_list("id", flat=True))


def _change(options: argparse.Namespace) -> Keyword:
    """In the owner's history, so that it can be undone in the browser."""
    ids = [named_photo(name).pk for name in getattr(options, "photos", ())]
    with undoable(User.objects.first_owner(), f"{options.action.capitalize()} keyword “{options.name}”"):
        if options.action == "add":
            keyword = keywords.typed_keyword(options.name)
            keywords.tag(ids, keyword)
            return keyword
        if (existing := keywords.find_keyword(options.name)) is None:
            raise Refusal(f"There is no keyword called “{options.name}”. `sightline keyword list` shows them.")
        if options.action == "rename":
            return keywords.move_keyword(existing, options.new)
        keywords.untag(ids, existing)
        return existing
