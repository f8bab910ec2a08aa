"""Flickr's account export, zipped or not. A zip of pictures from anywhere else is an export without records."""

import re
from collections.abc import Container, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings

from library.catalog.media import formats
from library.catalog.media.facts import Metadata
from library.catalog.models import Outcome
from library.errors import Refusal
from library.pipeline import origins
from library.pipeline.jobs import Progress
from library.sources import imports, keeping, roots
from library.sources.archives import Archive, Member
from library.sources.flickr import records, replies
from library.sources.models import Import
from library.sources.scanning import row_of
from library.sources.walking import Walk

FOLDER = "flickr/export"

_RECORDS_ZIP = re.compile(r"\d+_[0-9a-f]+_part\d+( \(\d+\))?\.zip", re.IGNORECASE)
_MEDIA_ZIP = re.compile(r"data-download-\d+( \(\d+\))?\.zip", re.IGNORECASE)
_RECORD = re.compile(r"photo_(\d+)\.json", re.IGNORECASE)
_ID_PLACES = (re.compile(r"(?:^|_)(\d+)(?:_o)?(?: \(\d+\))?$"), re.compile(r"^(\d+)_[0-9a-f]+_o"))
_OTHER_JSON = ("albums.json", "account_profile.json")

Entry = Member | Path


def parts_among(folder: Path, names: list[str], top: Path) -> list[Path]:
    """An export's zips among these files, and `top` if they show that one has been unzipped there."""
    zips = [folder / name for name in names if name[-4:].lower() == ".zip" and _is_part(name)]
    return zips + [top] * any(name[-5:].lower() == ".json" and bool(_RECORD.fullmatch(name)) for name in names)


def _is_part(name: str) -> bool:
    return bool(_RECORDS_ZIP.fullmatch(name) or _MEDIA_ZIP.fullmatch(name))


def photo_id(name: str, known: Container[str]) -> str | None:
    """No record names its file, and titles hold digits too, so the id must be one that has a record."""
    stem = name.rpartition(".")[0]
    return next((found[1] for place in _ID_PLACES if (found := place.search(stem)) and found[1] in known), None)


def bring(progress: Progress, report: Import, parts: list[Path]) -> None:
    """Pictures in zips are copied into the library; others stay where they are."""
    # Media and records come in separate zips, and may be imported apart, in either order.
    beside = {other for part in parts if _MEDIA_ZIP.fullmatch(part.name) for other in part.parent.iterdir()}
    extra = sorted(other for other in beside - set(parts) if _RECORDS_ZIP.fullmatch(other.name))
    with ExitStack() as stack:
        export = _Export(report)
        for part in (*parts, *extra):
            try:
                export.add(_entries(part, stack))
            except Refusal as error:
                report.note(part, Outcome.FAILED, str(error))
        if export.records:
            export.add(_entries(roots.own_folder() / FOLDER, stack), earlier=True)
        for done, entry in enumerate(export.media):
            progress.report(done, len(export.media))
            export.take(entry)
        progress.report(len(export.media), len(export.media))
        export.finish(whole=not extra)


def _entries(part: Path, stack: ExitStack) -> Iterator[Entry]:
    if part.suffix.lower() == ".zip" and not part.is_dir():
        yield from stack.enter_context(closing(Archive(part))).members()
    else:
        for folder, names in Walk(part, Path(settings.LIBRARY, "cache"), lambda *_: None):
            yield from (folder / name for name in names)


class _Export:
    def __init__(self, report: Import) -> None:
        self._report = report
        self._others: dict[str, Entry] = {}
        self._earlier: list[Path] = []
        self._matched: set[str] = set()
        self.records: dict[str, Entry] = {}
        self.media: list[Entry] = []

    def add(self, entries: Iterator[Entry], earlier: bool = False) -> None:
        for entry in entries:
            try:
                name = (entry if isinstance(entry, Path) else entry.checked_path()).name
            except Refusal as error:
                self._report.note(entry, Outcome.FAILED, str(error))
                continue
            suffix = PurePosixPath(name).suffix.lower()
            if record := _RECORD.fullmatch(name):
                self.records[record[1]] = entry
            elif name.lower() in _OTHER_JSON:  # The rest is contacts, mail and the like, and is never opened.
                self._others[name.lower()] = entry
            elif earlier and isinstance(entry, Path):
                self._earlier.append(entry)
            elif suffix == formats.SIDECAR_SUFFIX and isinstance(entry, Member):
                self.media.insert(0, entry)  # So that it is there when its picture is read.
            elif suffix in formats.PICTURE_SUFFIXES | formats.VIDEO_SUFFIXES:
                self.media.append(entry)

    def take(self, entry: Entry) -> None:
        inner = PurePosixPath(entry.name) if isinstance(entry, Path) else entry.checked_path()
        id_ = photo_id(inner.name, self.records)
        if id_:
            self._matched.add(id_)
        if isinstance(entry, Path):
            self._describe(entry, id_)
        elif inner.suffix.lower() in formats.VIDEO_SUFFIXES:
            self._report.note(entry, Outcome.SKIPPED, "a video")
        elif id_ and records.is_imported(id_):
            self._report.note(self._place(entry, inner, id_), Outcome.PRESENT)
        elif (path := self._unpack(entry, inner, id_)) and inner.suffix.lower() != formats.SIDECAR_SUFFIX:
            file = keeping.register(self._report, path)
            if file and id_ and (record := self._record(id_)):
                origins.tell(records.key_of(id_), file, record)

    def finish(self, whole: bool) -> None:
        for path in self._earlier:
            if (id_ := photo_id(path.name, self.records)) and id_ not in self._matched:
                self._matched.add(id_)
                self._describe(path, id_)
        for id_, entry in self.records.items():
            if whole and id_ not in self._matched and not records.is_imported(id_):
                self._report.note(entry, Outcome.SKIPPED, "its picture is in none of the zips that were given")
        for album in replies.objects(self._json(self._others.get("albums.json")).get("albums")):
            photos = album.get("photos")
            ids = [id_ for id_ in map(str, photos if isinstance(photos, list) else []) if records.is_imported(id_)]
            if ids:
                key, title = f"flickr:album:{replies.content(album.get('id'))}", replies.content(album.get("title"))
                collection = imports.collection_for(
                    key, title, description=replies.plain_text(album.get("description"))
                )
                for position, id_ in enumerate(ids, 1):
                    origins.collect(records.key_of(id_), collection, position)

    def _place(self, entry: Member, inner: PurePosixPath, id_: str | None) -> Path:
        from_flickr = id_ or _is_part(entry.archive.path.name)
        return roots.own_folder() / (f"{FOLDER}/{inner.name}" if from_flickr else f"zips/{entry.archive.name}/{inner}")

    def _unpack(self, entry: Member, inner: PurePosixPath, id_: str | None) -> Path | None:
        try:
            with entry.open() as content:
                return keeping.keep(content, entry.size, self._place(entry, inner, id_))
        except keeping.DiskFull:
            raise
        except Refusal as error:
            self._report.note(entry, Outcome.FAILED, str(error))
            return None

    def _describe(self, path: Path, id_: str | None) -> None:
        """A file that already has its row."""
        if id_ and (file := row_of(path)) and (record := self._record(id_)):
            origins.tell(records.key_of(id_), file, record)

    def _record(self, id_: str) -> Metadata | None:
        photo = self._json(self.records[id_])
        if replies.content(photo.get("id")) != id_:
            return None
        said, date = records.from_export(photo, self._owner), replies.content(photo.get("date_taken"))
        if date and not said.taken:
            self._report.note(self.records[id_], Outcome.SKIPPED, f"its date_taken, {date[:40]}, is no YYYY-MM-DD date")
        return said

    @cached_property
    def _owner(self) -> str:
        profile = self._json(self._others.get("account_profile.json"))
        return replies.content(profile.get("real_name")) or replies.content(profile.get("screen_name"))

    def _json(self, entry: Entry | None) -> dict[str, Any]:
        if entry is None:
            return {}
        try:
            with entry.open("rb") if isinstance(entry, Path) else entry.open() as content:
                return records.parsed(content)
        except (Refusal, PermissionError) as error:
            self._report.note(entry, Outcome.FAILED, str(error))
            return {}
