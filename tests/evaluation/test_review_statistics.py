import random

import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from measurand.evaluation.agreement import cohen_kappa, pairwise_f1
from measurand.evaluation.proportions import clustered_proportion, sampled_proportion


@pytest.mark.parametrize(("hits", "total"), [(0, 5), (1, 1), (18, 20), (400, 400)])
def test_a_plain_sample_gives_wilsons_interval(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    independent = [(1, 1)] * hits + [(0, 1)] * (total - hits)
    for found in (sampled_proportion(hits, total, pool=10_000), clustered_proportion(independent)):
        assert (found.value, found.low, found.high) == pytest.approx((hits / total, *expected))


def test_errors_that_were_mended_first_still_count():
    assert sampled_proportion(10, 10, pool=50, known_hits=0, known=50).value == 0.5


def test_intervals_hold_when_errors_come_by_the_document():
    chance, covered = random.Random(0), 0
    for _ in range(400):
        shares = [chance.choice([0.3, 1, 1, 0.9]) for _ in range(40)]
        found = clustered_proportion([(sum(chance.random() < share for _ in range(10)), 10) for share in shares])
        covered += found.low <= 0.8 <= found.high
    assert covered / 400 > 0.92


def test_kappa_is_scikit_learns():
    chance = random.Random(1)
    pairs = [(one := chance.choice("aaarc"), one if chance.random() < 0.6 else chance.choice("arc")) for _ in range(90)]
    assert cohen_kappa(pairs) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
    assert cohen_kappa([("a", "a")] * 3) is None


def test_pairwise_f1():
    assert (pairwise_f1(2, 3, 5), pairwise_f1(0, 0, 0)) == (0.5, None)
