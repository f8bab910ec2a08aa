"""What a file and its sidecars say about a photo."""

from collections.abc import Callable
from pathlib import Path

from library.catalog.media import xmp
from library.catalog.media.embedded import read_embedded
from library.catalog.media.facts import Metadata, NamedFace, merged
from library.catalog.media.formats import RAW_SUFFIXES
from library.catalog.media.orientation import turn_between
from library.catalog.media.rdf import Properties, UnreadableXmp
from library.catalog.media.sidecars import find_sidecars, read_packet

__all__ = ["Metadata", "NamedFace", "read_metadata"]


def read_metadata(path: Path, warn: Callable[[str], object] = lambda _: None) -> Metadata:
    """Field by field: the sidecars, then the file's own EXIF, XMP and IPTC.

    Damaged metadata does not stop a photo. `warn` is told of each sidecar that had to be passed over.
    """
    embedded = read_embedded(path)
    beside = []
    for sidecar in find_sidecars(path):
        try:
            properties = Properties.parse(read_packet(sidecar))
            beside.append(xmp.describe(properties, embedded.orientation))
            if path.suffix.lower() in RAW_SUFFIXES:  # Which editors cannot turn in any other way.
                wanted = int(properties.number("tiff:Orientation") or 0)
                beside.append(Metadata(rotation=turn_between(embedded.orientation, wanted)))
        except UnreadableXmp as error:
            warn(f"its sidecar {sidecar.name} was not read: {error}")
    inside = Metadata()
    if packet := embedded.xmp.strip("\0 \n"):
        try:
            inside = xmp.describe(Properties.parse(packet), embedded.orientation)
        except UnreadableXmp as error:
            warn(f"the XMP inside it was not read: {error}")
    return merged(*beside, embedded.camera, inside, embedded.words, Metadata(orientation=embedded.orientation))
