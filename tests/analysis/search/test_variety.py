import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analysis.search.variety import flowing, varied


def likeness_of(places):
    places = np.array(places, float).reshape(-1, 1)
    return np.exp(-np.abs(places - places.T))


def test_a_near_copy_of_the_best_loses_to_something_different():
    assert varied(np.array([1.0, 0.98, 0.7, 0.1]), likeness_of([0, 0.01, 3, 6]), 2) == [0, 2]


def test_points_on_a_line_flow_from_the_opener_to_the_far_end():
    assert flowing(likeness_of([0, 4, 1, 5, 3, 2])) == [0, 2, 5, 4, 1, 3]


@given(st.lists(st.floats(0, 5), max_size=12))
def test_an_order_holds_each_once_keeps_its_opener_and_flows_no_worse(places):
    likeness = likeness_of(places)

    order = flowing(likeness)

    assert sorted(order) == list(range(len(places)))
    assert order[:1] == sorted(order)[:1]
    assert likeness[order[:-1], order[1:]].sum() >= np.diagonal(likeness, 1).sum() - 1e-9


@given(st.lists(st.floats(0, 5), max_size=8), st.integers(0, 10))
def test_a_choice_takes_nothing_twice(places, count):
    assert len(set(varied(np.zeros(len(places)), likeness_of(places), count))) == min(count, len(places))
