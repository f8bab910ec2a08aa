"""Reading an import's report and its photos, in tests."""

from pathlib import Path

from library.catalog.models import Collection, Photo
from library.catalog.naming import named_photo


def counts(report):
    return {outcome: count for outcome, count in report.counts.items() if count}


def causes(report, outcome="failed"):
    return {Path(line.subject).name: line.cause for line in report.lines.filter(outcome=outcome)}


def photo_at(path):
    return named_photo(str(path))


def keywords_of(photo):
    return sorted(photo.taggings.values_list("keyword__path", flat=True))


def members_of(name, field="name"):
    members = Collection.objects.get(name=name).members.order_by("position")
    return list(members.values_list(f"photo__{field}", flat=True))


def grouping():
    """The names of each photo's files."""
    return sorted(sorted(photo.files.values_list("name", flat=True)) for photo in Photo.objects.all())
