from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skimage import data

from analysis import triangles
from analysis.attention import find_attention
from analysis.faces import Face, Faces
from analysis.geometry import Box, Point
from analysis.networks import readouts
from analysis.parts.subject import Subject
from analysis.parts.triangle_fitting import Candidates, fit_triangles
from analysis.parts.triangle_ranking import (
    SAME,
    bold_candidates,
    distinct_best,
    gaps,
    gather_evidence,
    limb_map,
    shows_pose,
)
from analysis.picture import Picture
from analysis.vanishing import Vanishing
from tests.analysis.arrangements import with_and_without_backbone, with_backbone, without_backbone

SIZE = np.array([640, 480])
PEAK = np.array([(0.2, 0.8), (0.45, 0.2), (0.85, 0.8)])
FRAME = np.array([128.0, 128.0])


def drawn(*polygons):
    pixels = np.full((*SIZE[::-1], 3), 220, np.uint8)
    for polygon in polygons:
        cv2.fillPoly(pixels, [np.rint(polygon * SIZE).astype(np.int32)], (60, 50, 40), cv2.LINE_AA)
    return pixels


def found_in(picture):
    return triangles.find_triangles(picture, Vanishing(), Faces(), find_attention(picture)).triangles


def gap(found, wanted):
    return gaps(np.array([found], float), np.array([wanted], float))[0, 0]


def group(*centres, side=0.1):
    return Faces(tuple(Face(Box(x - side / 2, y - side / 2, side, side), 0.9) for x, y in centres))


def test_the_gap_is_the_corners_distances_over_the_perimeter_in_any_order():
    wanted = np.array([(0, 0), (3, 0), (0, 4)])
    assert gap(wanted[[1, 0, 2]] + (0.4, 0), wanted) == pytest.approx(1.2 / 12)


def test_a_broken_side_is_bridged_and_lowers_continuity():
    segments = np.array([[(20, 20), (20, 80)], [(20, 20), (44, 20)], [(56, 20), (80, 20)]])
    found = fit_triangles(segments, FRAME)
    whole = gaps(found.points, np.array([[(20.0, 80), (20, 20), (80, 20)]]))[:, 0].argmin()
    assert sorted(found.points[whole].tolist()) == [[20, 20], [20, 80], [80, 20]]
    assert found.continuity[whole] == pytest.approx(48 / 60)


@pytest.mark.parametrize("other", [[(30, 20), (30, 80)], [(90, 20), (120, 20)]], ids=["parallel", "far apart"])
def test_segments_that_do_not_meet_make_no_triangle(other):
    assert not len(fit_triangles(np.array([[(20, 20), (20, 80)], other]), FRAME).points)


@given(st.integers(0, 1000))
def test_the_chosen_triangles_are_never_near_duplicates(seed):
    random = np.random.default_rng(seed)
    points = 100 * PEAK + random.normal(0, 12, (60, 3, 2))
    chosen = distinct_best(Candidates(points, np.ones(60)), random.random(60), 10).points
    assert len(chosen) > 1
    assert all(min(gap(a, b), gap(b, a)) > SAME for a, b in combinations(chosen, 2))


@with_and_without_backbone
def test_a_drawn_triangle_comes_first_and_whole(see):
    best = next(triangle for triangle in found_in(see(drawn(PEAK))) if triangle.kind == "contour")
    assert gap(best.points, PEAK) < 0.03
    assert best.continuity > 0.85
    assert best.area == pytest.approx(0.65 * 0.6 / 2, rel=0.1)


@pytest.mark.parametrize("count", [1, 2])
@with_and_without_backbone
def test_each_drawn_triangle_counts_once(see, count):
    found = found_in(see(drawn(*(PEAK * (0.5, 0.8) + (left / 2, 0) for left in range(count)))))
    assert len(triangles.Triangles(found).main) == count


@with_and_without_backbone
def test_the_corners_of_a_door_are_no_triangles(see):
    assert found_in(see(drawn(np.array([(0.3, 0.2), (0.6, 0.2), (0.6, 0.9), (0.3, 0.9)])))) == ()


@pytest.mark.parametrize("half", [0, 1])
def test_of_two_like_triangles_that_on_the_subject_wins(half):
    pair = [PEAK * (0.5, 1) + (left, 0) for left in (0, 0.5)]
    mask = np.zeros((64, 64), np.uint8)
    mask[:, 32 * half : 32 * half + 32] = 255
    evidence = gather_evidence(without_backbone(drawn(*pair)), Subject(Box(half / 2, 0, 0.5, 1), mask, 1))
    candidates, weights = bold_candidates(evidence)
    assert gap(candidates.points[weights.argmax()] / evidence.size, pair[half]) < 0.05


def test_the_astronauts_bent_arm_is_among_the_first():
    shoulder_elbow_wrist = [(0.14, 0.48), (0.08, 0.88), (0.42, 0.85)]
    first = found_in(with_backbone(data.astronaut()))[:3]
    assert min(gap(triangle.points, shoulder_elbow_wrist) for triangle in first) < 0.2


def test_shorter_stretches_of_the_same_two_edges_are_dropped():
    nested = 100 * np.array([PEAK[1] + share * (PEAK - PEAK[1]) for share in (0.3, 1, 0.6)])
    assert distinct_best(Candidates(nested, np.ones(3)), np.array([1, 10, 1]), 10).points == pytest.approx(nested[1:2])


@pytest.mark.parametrize(("photo", "posed"), [(data.camera, True), (data.gravel, False), (data.coffee, False)])
def test_only_a_person_shows_a_pose(photo, posed):
    assert shows_pose(limb_map(with_backbone(photo()), readouts.load(triangles.READOUT)["limbs"])) == posed


def test_a_road_makes_a_triangle_with_its_apex_at_the_vanishing_point():
    road = np.array([(0.1, 1), (0.6, 0.4), (0.9, 1)])
    (wedge,) = triangles.scene_triangles(Picture(drawn(road)), Point(0.6, 0.4))
    assert (wedge.kind, wedge.points[1]) == ("scene", (0.6, 0.4))
    assert gap(wedge.points, road) < 0.02


def test_a_vanishing_point_that_no_edge_meets_makes_no_triangle():
    assert triangles.scene_triangles(Picture(drawn(PEAK)), Point(0.05, 0.1)) == []


def test_three_faces_imply_a_triangle():
    (implied,) = triangles.face_triangles(Picture(drawn()), group(*PEAK[[1, 2, 0]]))
    assert implied.kind == "faces"
    assert np.array(implied.points) == pytest.approx(PEAK)


@pytest.mark.parametrize(
    "faces",
    [
        group(*PEAK[:2]),
        group((0.2, 0.5), (0.5, 0.46), (0.8, 0.5)),
        group(*PEAK, side=0.02),
        group(*PEAK, *(PEAK * 0.8), (0.5, 0.5)),
        Faces(group(*PEAK[:2], side=0.2).faces + group(PEAK[2], side=0.06).faces),
    ],
    ids=["a pair", "a row", "far away", "a crowd", "a passer-by"],
)
def test_other_groups_of_faces_imply_none(faces):
    assert triangles.face_triangles(Picture(drawn()), faces) == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 640), (32, 640), (480, 640)])
@with_and_without_backbone
def test_a_blank_has_no_triangles(see, shape):
    assert found_in(see(np.full(shape, 128, np.uint8))) == ()


@settings(max_examples=8)
@given(st.sampled_from([(32, 640), (640, 32), (9, 9), (300, 400)]), st.sampled_from([1, 8, 30]))
def test_noise_gives_valid_triangles_and_the_same_again(shape, grain):
    cells = np.random.default_rng(grain).integers(0, 256, (shape[0] // grain + 1, shape[1] // grain + 1), np.uint8)
    pixels = cv2.resize(cells, shape[::-1])
    found = found_in(Picture(pixels))
    assert found == found_in(Picture(pixels))
    assert len(found) <= triangles.MOST
    for triangle in found:
        assert np.isfinite(triangle.points).all()
        assert 0 < triangle.area < 1
        assert 0 <= triangle.continuity <= 1
