"""Which faces are one person: groups that nobody has named yet, and suggestions for those who have a name.

Faces come as `coordinates` in a principal subspace with its `variances`, or as SFace's features with None.
"""

from dataclasses import dataclass

import hnswlib
import numpy as np

from analysis import sface
from analysis.arrays import Floats, Integers
from analysis.face_describers import FACES_A_COMPONENT
from analysis.subspace import principal_subspace, unit

NEIGHBOURS = 10
# The cosine between strangers has a deviation of 1 / √dimensions, and the likest of n lies √(2 ln n) deviations out.
GROUP_MARGIN, LEAST_CROWD = 1.15, 600
SUGGESTION_DEVIATIONS = 3.0
SFACE_GROUP_BAR = 0.6
# Whitening hides lighting and pose, but also what tells apart the few people whom a library shows most.
SUGGESTION_WHITENING = 0.6


@dataclass(frozen=True)
class Comparable:
    vectors: Floats  # Of unit length.
    bar: float  # The cosine that makes a match.
    floor: float  # The same between two large groups, whose averages are less noisy.


def for_groups(coordinates: Floats, variances: Floats | None) -> Comparable:
    if variances is None:
        return Comparable(coordinates, SFACE_GROUP_BAR, (SFACE_GROUP_BAR + sface.SAME_PERSON) / 2)
    if len(coordinates) < FACES_A_COMPONENT or not len(variances):
        return Comparable(coordinates[:, :0], 1, 1)
    # Among tiny and turned faces all the clear ones look alike, so those get a space of their own.
    own = principal_subspace(coordinates, len(coordinates) // FACES_A_COMPONENT)
    bar = GROUP_MARGIN * np.sqrt(2 * np.log(max(len(coordinates), LEAST_CROWD)) / max(len(own.variances), 1))
    return Comparable(unit(own.project(coordinates) / np.sqrt(own.variances)), bar, bar / 2)


def for_suggestions(coordinates: Floats, variances: Floats | None) -> Comparable:
    if variances is None:
        return Comparable(coordinates, sface.SAME_PERSON, sface.SAME_PERSON)
    left = variances ** (1 - SUGGESTION_WHITENING)
    # In a small library no cosine is three deviations out.
    bar = min(SUGGESTION_DEVIATIONS * float(np.linalg.norm(unit(left)) / max(unit(left).sum(), 1)), 0.6)
    return Comparable(unit(coordinates / variances ** (SUGGESTION_WHITENING / 2)), bar, bar)


def find_groups(faces: Comparable, photos: Integers) -> Integers:
    """For each face, the index of one face of its group. Two faces in one photo are never one person.

    Neighbours are joined, the likest first, if their whole groups are alike on average; so no chain of look-alikes
    leads from one person to another.
    """
    leader = np.arange(len(photos))
    members = {face: [face] for face in range(len(photos))}
    seen_in = [{photo} for photo in photos.tolist()]
    sums = faces.vectors.astype(np.float32)
    for pair in _neighbours(faces):
        kept, joined = sorted(leader[pair].tolist(), key=lambda group: -len(members[group]))
        pairs = len(members[kept]) * len(members[joined])
        bar = faces.floor + (faces.bar - faces.floor) / pairs**0.5
        if kept != joined and sums[kept] @ sums[joined] > bar * pairs and seen_in[kept].isdisjoint(seen_in[joined]):
            leader[members[joined]] = kept
            members[kept] += members.pop(joined)
            seen_in[kept] |= seen_in[joined]
            sums[kept] += sums[joined]
    return leader


def _neighbours(faces: Comparable) -> Integers:
    """(pairs, 2): those above the bar, the likest first."""
    count, dimensions = faces.vectors.shape
    if count < 2 or not dimensions:
        return np.zeros((0, 2), int)
    index = hnswlib.Index("ip", dimensions)
    index.init_index(count, ef_construction=64)
    # Copies of one face would cut the graph in pieces.
    index.add_items(faces.vectors + np.random.default_rng(0).normal(0, 1e-3, (count, dimensions)), num_threads=1)
    index.set_ef(64)
    others, distances = index.knn_query(faces.vectors, min(NEIGHBOURS + 1, count), num_threads=1)
    face, rank = np.nonzero(1 - distances > faces.bar)
    return np.column_stack([face, others[face, rank].astype(int)])[np.argsort(distances[face, rank], kind="stable")]


def likest_people(vectors: Floats, people: Integers, ruled_out: Integers) -> tuple[Integers, Floats]:
    """For each face, the person whose average face is likest, and the cosine: -1 where all are ruled out.

    `people` has a person's number for each face, 0 if it has no name, and names at least one. `ruled_out` is
    (pairs, 2): the index of a face, and a person that it is not.
    """
    named = people > 0
    numbers, column = np.unique(people[named], return_inverse=True)
    sums = np.zeros((len(numbers), vectors.shape[1]), np.float32)
    np.add.at(sums, column, vectors[named])
    averages = unit(sums).T
    ruled_out = ruled_out[np.isin(ruled_out[:, 1], numbers)]
    best, likeness = np.zeros(len(people), int), np.zeros(len(people), np.float32)
    for start in range(0, len(people), step := 4096):
        cosines = vectors[start : start + step] @ averages
        face, person = ruled_out[ruled_out[:, 0] // step == start // step].T
        cosines[face - start, np.searchsorted(numbers, person)] = -1
        best[start : start + step], likeness[start : start + step] = numbers[cosines.argmax(1)], cosines.max(1)
    return best, likeness
