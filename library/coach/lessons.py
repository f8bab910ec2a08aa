"""From a test shot to exemplars with its structure, each with the hints that lead to it. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image

from analysis import coaching, signature, triangles
from analysis.arrays import Integers
from analysis.coaching import Structure
from analysis.geometry import Point
from analysis.overlay_svg import as_svg
from analysis.sketch import Sketch
from analysis.step import Findings
from library.catalog.findings import load_findings
from library.catalog.models import Photo
from library.compose.dropped import data_url
from library.galleries.choosing import eligible
from library.galleries.credits import credit_of
from library.galleries.models import Entry
from library.search import composition
from library.search.query import Query
from library.search.wishes import Like

Kind = Literal["scene", "portrait"]
EXEMPLARS, POSES = 12, 2
Pose = Sequence[Point]


@dataclass(frozen=True)
class Hint:
    advice: str
    measure: str
    met: bool


@dataclass(frozen=True)
class Exemplar:
    id: int
    name: str
    aspect: float
    thumbnail: str
    preview: str
    credit: str
    note: str
    lines: str  # SVG. Over the next shot, it is the ghost.
    shot_lines: str  # SVG: the shot's own, with the triangle that this exemplar answers.
    hints: list[Hint]


@dataclass(frozen=True)
class Lesson:
    kind: Kind
    aspect: float
    picture: str  # A data URL.
    lines: str  # SVG
    found: list[str]
    exemplars: list[Exemplar]
    why_none: str


def lesson_for(
    image: Image.Image, findings: Findings, galleries: Sequence[int], kind: Kind | None = None, aim: int | None = None
) -> Lesson:
    """With no `galleries`, exemplars come from the whole library. The photo `aim`, from an earlier try, comes first."""
    aspect = image.width / image.height
    kind = kind or ("portrait" if Structure.of(findings, aspect).face else "scene")
    among = eligible(Query({"collection": tuple(map(str, galleries))} if galleries else {}))
    poses = [triangle.points for triangle in findings[triangles.STEP].triangles[:POSES]] if kind == "portrait" else []
    chosen = _by_pose(poses, aspect, among) if poses else {}
    if len(chosen) < EXEMPLARS:
        alike, _ = composition.ranking(Like.findings(findings, aspect), among, EXEMPLARS)
        chosen |= {id_: (None, None) for id_ in alike.tolist() if id_ not in chosen}
    if aim:
        chosen = {aim: _by_pose(poses, aspect, np.array([aim])).get(aim, (None, None))} | chosen
    ids = list(chosen)[:EXEMPLARS]

    photos, theirs = Photo.objects.present().in_bulk(ids), load_findings(ids, coaching.STEPS)
    entries = Entry.objects.filter(member__photo__among=ids, member__collection__among=galleries).exclude(note="")
    notes = dict(entries.values_list("member__photo", "note"))
    exemplars = []
    for photo in (photos[id_] for id_ in ids if id_ in photos):
        here = Structure.of(findings, aspect, chosen[photo.pk][0])
        there = Structure.of(theirs[photo.pk], photo.aspect, chosen[photo.pk][1])
        exemplars.append(
            Exemplar(
                photo.pk,
                photo.display_name,
                photo.aspect,
                photo.thumbnail_url,
                photo.preview_url,
                credit_of(photo).line,
                notes.get(photo.pk, ""),
                as_svg(coaching.drawing(theirs[photo.pk], there), photo.aspect),
                as_svg(coaching.drawing(findings, here), aspect),
                [Hint(hint.advice, hint.measure, hint.weight < 1) for hint in coaching.hints(here, there)],
            )
        )
    lines = as_svg(coaching.drawing(findings, Structure.of(findings, aspect)), aspect)
    why_none = (
        ""
        if exemplars
        else "These galleries are empty."
        if galleries and not len(among)
        else composition.why_nothing(among)
    )
    return Lesson(kind, aspect, data_url(image), lines, _found(findings, aspect), exemplars, why_none)


def _by_pose(poses: Sequence[Pose], aspect: float, among: Integers) -> dict[int, tuple[Pose | None, Pose | None]]:
    """Portraits with a triangle like one of `poses`, the best first: each with that pose and its own triangle."""
    faces = composition.read_field(signature.FACE_COUNT, among) > 0
    portraits = among[faces][composition.read_field(signature.FACES, among[faces])[0, 3] >= coaching.PORTRAIT_FACE]
    matches = [
        (match, pose)
        for pose in poses
        for match in composition.search(_sketch(pose, aspect), portraits, EXEMPLARS)
        if match.triangle
    ]
    found: dict[int, tuple[Pose | None, Pose | None]] = {}
    for match, pose in sorted(matches, key=lambda pair: -pair[0].score):
        found.setdefault(match.photo_id, (pose, match.triangle))
    return found


def _sketch(pose: Pose, aspect: float) -> Sketch:
    corners = np.clip(pose, -1, 2).tolist()
    return Sketch.model_validate({"aspect": float(np.clip(aspect, 0.1, 10)), "angle": corners, "angle_anywhere": True})


def _found(findings: Findings, aspect: float) -> list[str]:
    seen = Structure.of(findings, aspect)
    names = {
        "vanishing point": seen.vanishing_point,
        "horizon": seen.horizon,
        "face": seen.face,
        "subject": seen.subject and not seen.face,
        "triangles": findings[triangles.STEP].triangles,
    }
    return [name for name, present in names.items() if present]
