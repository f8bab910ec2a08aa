"""Separation, style and gaze."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.stats import norm
from skimage import data
from sklearn.metrics import roc_auc_score

from analysis.picture import Picture
from analysis.studies import fisher, gaze, style
from analysis.studies.separation import separate


@pytest.mark.parametrize("gap", [0, 1, 3, 20])
def test_the_accuracy_is_what_two_gaussians_allow(gap):
    first, second = np.random.default_rng(0).normal(size=(2, 600, 2))
    found = separate(first, second + np.array([gap, 0]))
    assert found.accuracy == pytest.approx(norm.cdf(gap / 2), abs=0.035)
    assert [side.mean() for side in found.positions] == pytest.approx([0, 1], abs=1e-3)


def test_test_photos_are_not_learned_from():
    noise = np.random.default_rng(0).normal(size=(2, 20, 2000))
    assert separate(*noise).accuracy < 0.7


def test_identical_sets_all_lie_on_the_cut():
    found = separate(np.ones((5, 3)), np.ones((5, 3)))
    assert (found.accuracy, set(np.concatenate(found.positions))) == (0.5, {0.5})


def test_crops_of_one_texture_are_nearest_each_other():
    corners = [(0, 0), (0, 200), (200, 0), (200, 200)]
    textures = (data.brick(), data.gravel())
    features = [fisher.sift_features(Picture(it[y : y + 160, x : x + 160])) for it in textures for y, x in corners]
    vocabulary = fisher.learn_vocabulary(features)
    similarity = style.similarities(np.array([vocabulary.fisher_vector(it) for it in features]))
    distances = style.set_distances(similarity, list(np.arange(8).reshape(4, 2))) + 9 * np.eye(4)
    assert distances.argmin(1).tolist() == [1, 0, 3, 2]


@pytest.mark.parametrize("side", [1, 200])
def test_a_blank_has_no_features(side):
    assert fisher.sift_features(Picture(np.zeros((side, side, 3), np.uint8))).shape == (0, 128)


@given(st.integers(3, 12), st.integers(0, 1000))
def test_a_flat_arrangement_is_mapped_exactly(count, seed):
    points = np.random.default_rng(seed).normal(size=(count, 2))
    positions, kept = style.flat_map(cdist(points, points))
    assert cdist(positions, positions) == pytest.approx(cdist(points, points), abs=1e-5)
    assert kept == pytest.approx(1)


@given(st.integers(1, 300), st.integers(1, 50), st.integers(0, 1000))
def test_the_roc_area_is_scikit_learns_with_ties_too(levels, count, seed):
    random = np.random.default_rng(seed)
    heat, fixations = random.integers(levels, size=(12, 9)), random.uniform(size=(count, 3))
    looked_at = heat[(12 * fixations[:, 1]).astype(int), (9 * fixations[:, 0]).astype(int)]
    expected = roc_auc_score(np.arange(count + heat.size) < count, np.concatenate([looked_at, heat.ravel()]))
    found = gaze.roc(heat, fixations)
    assert found.area == pytest.approx(expected)
    assert found.caught[[0, -1]] == pytest.approx([0, 1])


def test_heat_is_round_on_a_wide_picture_and_follows_duration():
    heat = gaze.heat_map(np.array([[0.25, 0.5, 3], [0.75, 0.5, 1]]), aspect=2)
    left = heat[:, :32]
    assert left.sum() / heat[:, 32:].sum() == pytest.approx(3)
    assert (left.max(1) > left.max() / 2).sum() == pytest.approx(2 * (left.max(0) > left.max() / 2).sum(), abs=2)
