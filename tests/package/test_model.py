import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, special, stats

from aucnotes import ScoreModel

norm, phi = stats.norm, special.ndtr


def make_binormal_case(m0, s0, m1, s1):
    return norm(m0, s0), norm(m1, s1), phi((m1 - m0) / np.hypot(s0, s1))


def make_cauchy_case(g0, delta, g1):
    auc = 0.5 + np.arctan(delta / (g0 + g1)) / np.pi
    return stats.cauchy(0, g0), stats.cauchy(delta, g1), auc


def make_mixture(*parts):
    normals = [stats.Normal(mu=mu, sigma=sigma) for _, mu, sigma in parts]
    return stats.Mixture(normals, weights=[weight for weight, _, _ in parts])


def make_mixture_case(neg, pos):
    auc = sum(w * v * make_binormal_case(*a, *b)[2] for w, *a in neg for v, *b in pos)
    return make_mixture(*neg), make_mixture(*pos), auc


def make_poisson_case(a, b):
    gap = stats.skellam(b, a)
    return stats.poisson(a), stats.poisson(b), gap.sf(0) + gap.pmf(0) / 2


def make_discrete(values, probabilities):
    return stats.rv_discrete(values=(values, probabilities))


def make_histogram(counts):
    return stats.rv_histogram((counts, np.arange(len(counts) + 1)))


def make_histogram_case(neg, pos):
    """Two scores in one bin are equally likely to lie either way round."""
    halves = sum(
        a * b * (1 + int(np.sign(j - i)))
        for i, a in enumerate(neg)
        for j, b in enumerate(pos)
    )
    auc = Fraction(int(halves), int(2 * sum(neg) * sum(pos)))
    return make_histogram(neg), make_histogram(pos), float(auc)


CLOSED_FORMS = [
    make_histogram_case([1, 1, 7], [4, 6, 1]),
    make_histogram_case([9, 4, 8, 6, 3, 2], [8, 5, 5, 2, 8, 6]),
    make_mixture_case(
        [(0.97, 0, 1), (0.03, 0.31, 5e-4)], [(0.97, 0, 1), (0.03, 0.315, 5e-4)]
    ),
    (norm(), stats.truncate(stats.Normal(), lb=0), 0.75),
    (stats.Normal(), stats.abs(stats.Normal()), 0.75),
    (stats.Normal(), stats.order_statistic(stats.Normal(), r=2, n=2), 2 / 3),
    (stats.lognorm(1), stats.exp(stats.Normal(mu=1, sigma=1)), phi(0.5**0.5)),
    make_binormal_case(0, 1, 1, 1),
    make_binormal_case(1000, 1, 1001, 1),
    make_binormal_case(1e10, 1, 1e10 + 1, 2),
    make_binormal_case(0, 1, 0.5, 1e-6),
    make_binormal_case(0, 1e-100, 1e100, 1e100),
    make_binormal_case(0, 1e-200, 1e-200, 1e-200),
    make_binormal_case(0, 1, 1e18, 1),
    make_binormal_case(0, 1, 8, 1),
    make_cauchy_case(1, 2, 3),
    make_cauchy_case(1e-8, 1e8, 1e7),
    (stats.expon(scale=1e-4), stats.expon(scale=1e3), 1e3 / (1e3 + 1e-4)),
    (stats.gamma(0.05), stats.gamma(0.1), 1 - special.betainc(0.1, 0.05, 0.5)),
    (stats.gamma(0.5), stats.gamma(7), 1 - special.betainc(7, 0.5, 0.5)),
    (stats.beta(0.02, 1), stats.beta(0.06, 1), 0.75),
    (stats.beta(1, 0.6), stats.beta(1, 0.4), 0.6),
    (stats.pareto(0.3), stats.pareto(0.1), 0.75),
    (
        stats.lognorm(20),
        stats.lognorm(30, scale=1e9),
        phi(np.log(1e9) / np.hypot(20, 30)),
    ),
    (stats.uniform(0, 1), stats.uniform(2, 1), 1),
    (stats.uniform(0, 10), stats.uniform(3, 1e-7), 0.3 + 5e-9),
    (stats.laplace(), stats.laplace(1), 1 - 0.75 / np.e),
    (stats.rv_histogram(([1, 0, 1], [0, 1, 2, 3])), stats.uniform(0, 2), 0.375),
    (stats.Normal(), norm(1, 2), phi(5**-0.5)),
    make_mixture_case(
        [(0.5, -3, 1), (0.5, 30, 0.01)], [(0.9, 0, 5), (0.1, 30.01, 0.02)]
    ),
    make_mixture_case(
        [(0.999, 0, 1), (0.001, 0.3, 1e-9)], [(0.99, 1, 1), (0.01, 0.3 + 1e-9, 1e-9)]
    ),
    make_poisson_case(2, 3),
    make_poisson_case(1e5, 1e5 + 300),
    (stats.bernoulli(0.2), stats.bernoulli(0.7), 0.75),
    (stats.bernoulli(0.2, loc=0.1), stats.bernoulli(0.7, 0.1), 0.75),
    (stats.bernoulli(0.2), stats.bernoulli(0.7, loc=0.5), 1 - 0.2 * 0.3),
    (stats.bernoulli(0.5), norm(1, 1), (phi(1) + 0.5) / 2),
    (stats.zipf(2), stats.uniform(1, 1), 6 / np.pi**2),
    (stats.geom(1e-9), stats.randint(1, 2), 0.5e-9),
    (
        make_discrete([0.1, 0.7], [0.5, 0.5]),
        make_discrete([0.7, 900.5], [0.4, 0.6]),
        0.9,
    ),
]


@pytest.mark.parametrize(("neg", "pos", "auc"), CLOSED_FORMS)
def test_auc_matches_closed_form_both_ways_round(neg, pos, auc):
    assert ScoreModel(neg, pos).auc() == pytest.approx(auc, abs=1e-9)
    assert ScoreModel(pos, neg).auc() == pytest.approx(1 - auc, abs=1e-9)


def test_auc_resolves_kinks_and_spikes():
    rng = np.random.default_rng(0)
    for _ in range(40):
        bins = rng.integers(2, 9)
        weight, at, sd = (
            10 ** rng.uniform(-5, -1),
            rng.normal(),
            10 ** rng.uniform(-7, -2),
        )
        spiked = [[(1 - weight, 0, 1), (weight, at + k * sd, sd)] for k in (0, 5)]
        for neg, pos, auc in (
            make_histogram_case(*rng.integers(1, 10, (2, bins))),
            make_mixture_case(*spiked),
        ):
            assert ScoreModel(neg, pos).auc() == pytest.approx(auc, abs=1e-9)


def test_an_atom_does_not_tie_with_an_adjacent_singular_density():
    assert ScoreModel(stats.bernoulli(0), stats.gamma(0.01)).auc() == 1


def test_newer_discrete_kind_is_not_interpolated():
    model = ScoreModel(stats.Binomial(n=1, p=0.2), stats.Binomial(n=1, p=0.7))
    assert model.auc() == pytest.approx(0.75)
    assert model.tpr([-np.inf, 0, 0.5, 1, 1.5, np.inf]) == pytest.approx(
        [1, 1, 0.7, 0.7, 0, 0]
    )


@pytest.mark.parametrize(
    ("neg", "pos"),
    [
        (stats.beta(0.001, 1), stats.beta(0.003, 1)),
        (stats.beta(1, 0.05), stats.beta(1, 0.02)),
        (norm(1e16, 1), norm(1e16, 2)),
        (stats.geom(1e-9), stats.geom(2e-9)),
        (stats.geom(1e-9), stats.expon(scale=1e9)),
    ],
)
def test_auc_raises_beyond_float_precision(neg, pos):
    with pytest.raises(ArithmeticError, match="did not converge"):
        ScoreModel(neg, pos).auc()


@pytest.mark.parametrize(
    ("neg", "pos", "v", "density"),
    [
        (norm(0, 3), norm(1, 4), [-9, 0, 2, np.inf], norm(1, 5).pdf),
        (norm(1e6, 1e-3), norm(1e6 + 1, 1), [0, 1], norm(1, np.hypot(1, 1e-3)).pdf),
        (stats.Normal(), stats.Normal(), [0, 1], norm(0, 2**0.5).pdf),
        (stats.cauchy(), stats.cauchy(1, 2), [-1e3, 0, 7], stats.cauchy(1, 3).pdf),
        (stats.expon(), stats.expon(), [-2, 0, 0.3], stats.laplace.pdf),
        (
            stats.uniform(),
            stats.uniform(),
            [-2, -0.3, 0, 1],
            stats.triang(0.5, -1, 2).pdf,
        ),
        (
            stats.laplace(),
            stats.laplace(),
            [0, 1.3],
            lambda v: (1 + v) * np.exp(-v) / 4,
        ),
        (
            stats.gamma(0.5),
            stats.gamma(0.5),
            [-1, 0.01],
            lambda v: special.k0(abs(v)) / np.pi,
        ),
        (
            stats.bernoulli(0.3),
            norm(),
            [0, 1],
            lambda v: 0.7 * norm.pdf(v) + 0.3 * norm.pdf(v + 1),
        ),
        (
            norm(),
            stats.bernoulli(0.3),
            [0, 1],
            lambda v: 0.7 * norm.pdf(v) + 0.3 * norm.pdf(v - 1),
        ),
    ],
)
def test_difference_pdf(neg, pos, v, density):
    assert ScoreModel(neg, pos).difference_pdf(v) == pytest.approx(
        density(np.array(v)), rel=1e-6
    )


def integrate_difference_pdf(neg, pos, v):
    low = max(pos.support()[0], neg.support()[0] + v)
    high = min(pos.support()[1], neg.support()[1] + v)
    middle = np.clip(pos.median(), low, high)
    return sum(
        integrate.quad(lambda u: pos.pdf(u) * neg.pdf(u - v), *piece)[0]
        for piece in ((low, middle), (middle, high))
    )


@pytest.mark.parametrize(
    ("neg", "pos", "grid"),
    [
        (stats.chi2(1), stats.chi2(3), [-3, -0.01, 0, 1e-17, 0.01, 9]),
        (stats.beta(0.5, 2), stats.beta(2, 0.5), [-0.9, 0, 0.5, 0.999]),
        (stats.beta(0.8, 5), stats.beta(5, 0.8), [0.3]),
        (stats.beta(0.3, 2), stats.beta(2, 0.3), [-0.5, 0.3]),
        (stats.beta(0.5, 0.5), stats.beta(5, 2), [-0.928, -0.908, -0.868]),
        (stats.beta(0.5, 0.5), stats.beta(2, 2), [-0.999, -0.995, 0.995, 0.999]),
        (stats.beta(2, 2), stats.beta(0.5, 0.5), [-0.999, 0.992, 0.999]),
        (stats.t(3), norm(-1, 0.1), [-20, -1, 0, 4]),
    ],
)
def test_difference_pdf_where_a_density_is_infinite_or_narrow(neg, pos, grid):
    expected = [integrate_difference_pdf(neg, pos, v) for v in grid]
    assert ScoreModel(neg, pos).difference_pdf(grid) == pytest.approx(
        expected, rel=1e-6
    )


def test_difference_pdf_of_blocks_is_a_sum_of_triangles():
    v = np.linspace(-2.5, 2.5, 31)
    expected = 0.2 * np.maximum(0, 1 - abs(v + 1)) + 0.8 * np.maximum(0, 1 - abs(v - 1))
    model = ScoreModel(stats.uniform(1, 1), make_histogram([1, 0, 4]))
    assert model.difference_pdf(v) == pytest.approx(expected, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("a", [0.55, 0.6, 0.7, 0.8, 0.9])
@pytest.mark.parametrize("b", [0.55, 0.7, 0.9])
def test_difference_pdf_is_right_or_refused_where_two_peaks_meet(a, b):
    expected = (
        special.gamma(a + b - 1) / special.gamma([a, b]).prod() / 2 ** (a + b - 1)
    )
    try:
        actual = ScoreModel(stats.gamma(a), stats.gamma(b)).difference_pdf(0)
    except ArithmeticError as refusal:
        assert "v = 0" in str(refusal) and a + b < 1.6
    else:
        assert actual == pytest.approx(expected, rel=1e-6)


def test_difference_pdf_refuses_what_does_not_exist():
    with pytest.raises(ValueError, match="no density"):
        ScoreModel(stats.poisson(1), stats.poisson(2)).difference_pdf(0)
    with pytest.raises(ArithmeticError):
        ScoreModel(stats.gamma(0.3), stats.gamma(0.3)).difference_pdf(0)
    with pytest.raises(ArithmeticError):
        ScoreModel(stats.chi2(1), stats.chi2(1)).difference_pdf(0)


@pytest.mark.parametrize(("neg", "pos", "auc"), CLOSED_FORMS[:-2])
def test_curve_runs_corner_to_corner_and_encloses_the_auc(neg, pos, auc):
    model = ScoreModel(neg, pos)
    fpr, tpr, t = model.roc_curve()
    assert (fpr[0], tpr[0], fpr[-1], tpr[-1]) == pytest.approx((0, 0, 1, 1))
    assert np.all(t[:-1] > t[1:])
    assert np.trapezoid(tpr, fpr) == pytest.approx(auc, abs=1e-4)


@pytest.mark.parametrize(
    ("p", "cost_fp", "cost_fn"), [(0.5, 1, 1), (0.02, 1, 1), (0.3, 1, 9)]
)
def test_best_threshold_solves_the_likelihood_ratio(p, cost_fp, cost_fn):
    best = ScoreModel(norm(0, 1), norm(2, 1), p).best_threshold(cost_fp, cost_fn)
    assert best.threshold == pytest.approx(
        1 + np.log((1 - p) * cost_fp / (p * cost_fn)) / 2, abs=1e-5
    )


def test_best_threshold_is_global():
    model = ScoreModel(
        make_mixture((0.6, 0, 1), (0.4, 6, 0.5)),
        make_mixture((0.41, 3, 0.5), (0.59, 9, 1)),
    )
    grid = np.linspace(-5, 15, 200_001)
    assert 0 <= model.best_threshold().accuracy - model.accuracy(grid).max() < 1e-9


def test_best_threshold_at_the_ends_on_plateaus_and_on_atoms():
    backwards = ScoreModel(norm(1, 1), norm(0, 1))
    assert backwards.best_threshold(prevalence=0.2).threshold == np.inf
    assert backwards.best_threshold(prevalence=0.8).threshold == -np.inf
    assert ScoreModel(norm(), norm()).best_threshold().threshold == np.inf
    gap = ScoreModel(stats.uniform(0, 1), stats.uniform(2, 1))
    assert gap.best_threshold().threshold == pytest.approx(2)
    assert (
        ScoreModel(stats.poisson(2), stats.poisson(5)).best_threshold().threshold == 4
    )


def test_sample_is_seeded_and_follows_the_model():
    model = ScoreModel(stats.poisson(1), stats.Normal(mu=2, sigma=1), 0.3)
    sample = model.sample(50_000, rng=1)
    assert np.array_equal(sample.y_score, model.sample(50_000, rng=1).y_score)
    assert sample.prevalence == pytest.approx(0.3, abs=0.01)
    assert sample.auc() == pytest.approx(model.auc(), abs=0.01)


@pytest.mark.parametrize(
    "invalid", [[1, 2], stats.gamma, stats.Normal, norm(0, -1), norm([0, 1])]
)
def test_only_distributions_are_accepted(invalid):
    with pytest.raises((TypeError, ValueError), match="^pos "):
        ScoreModel(norm(), invalid)


def test_sample_keeps_a_fractional_shift():
    model = ScoreModel(stats.poisson(3), stats.poisson(3, loc=0.5))
    sample = model.sample(50_000, rng=0)
    assert np.all(sample.pos % 1 == 0.5)
    assert sample.auc() == pytest.approx(stats.skellam(3, 3).sf(-1), abs=0.01)


@pytest.mark.parametrize("family", [stats.wrapcauchy, stats.vonmises_line])
def test_sample_does_not_wrap_what_the_cdf_shifts(family):
    dist = family(0.5, 10, scale=2)
    scores = ScoreModel(norm(), dist).sample(2000, rng=0).pos
    assert stats.kstest(scores, dist.cdf).pvalue > 0.001


@pytest.mark.parametrize(
    "dist", [stats.gamma(2, 1, 3), stats.beta(2, b=3, scale=0.7), stats.poisson(3, 2)]
)
def test_sample_draws_labels_then_positives_then_negatives(dist):
    rng = np.random.default_rng(0)
    positive = rng.random(50) < 0.5
    pos, neg = dist.rvs(positive.sum(), rng), norm().rvs((~positive).sum(), rng)
    scores = ScoreModel(norm(), dist).sample(50, rng=0).y_score
    assert np.array_equal(scores[positive], pos)
    assert np.array_equal(scores[~positive], neg)


@pytest.mark.parametrize(
    ("neg", "pos", "grid"),
    [
        (stats.invgauss(0.5), stats.invgauss(0.5, loc=1), np.linspace(0, 3, 3001)),
        (stats.zipf(3), stats.pareto(1.2), np.arange(1, 30) + 1e-12),
        (stats.skellam(2, 3), norm(1), np.arange(-20, 20) + 1e-12),
    ],
)
def test_best_threshold_where_scipy_fails_far_from_the_scores(neg, pos, grid):
    best = ScoreModel(neg, pos).best_threshold()
    on_grid = (neg.cdf(grid) + pos.sf(grid)) / 2
    assert best.accuracy == pytest.approx(on_grid.max(), abs=1e-5)
    assert best.accuracy >= on_grid.max()


class FaultyCdf(stats.rv_continuous):
    """A uniform score whose CDF has a fault between 0.41 and 0.42."""

    def _cdf(self, x, invalid_value):
        return np.where((x > 0.41) & (x < 0.42), invalid_value, x)

    def _ppf(self, q, invalid_value):
        return q

    def _argcheck(self, invalid_value):
        return True


@pytest.mark.parametrize("invalid_value", [np.nan, -1, 2, 0.3])
@pytest.mark.parametrize("method", ["auc", "roc_curve", "best_threshold"])
def test_an_invalid_cdf_value_raises(invalid_value, method):
    model = ScoreModel(norm(), FaultyCdf(a=0, b=1)(invalid_value))
    with pytest.raises(ArithmeticError, match=r"FaultyCdf.* to reach 0\.4"):
        getattr(model, method)()


@pytest.mark.parametrize(
    ("dist", "cause"),
    [
        (stats.vonmises(2), r"vonmises\(2\).* must decrease from 1 to 0"),
        (stats.vonmises(100, loc=3), "must decrease from 1 to 0"),
        (stats.pareto(0.001), r"cannot find the tails of pareto\(0.001\)"),
    ],
)
def test_angles_and_scores_beyond_floats_are_refused(dist, cause):
    with pytest.raises(ArithmeticError, match=cause):
        ScoreModel(dist, norm(1))


def test_rates_beyond_the_table_of_atoms_raise():
    model = ScoreModel(stats.geom(1e-9), stats.geom(2e-9))
    for call in model.roc_curve, model.best_threshold, lambda: model.tpr(1e9):
        with pytest.raises(ArithmeticError, match="geom"):
            call()


def test_repr_shows_the_parameters():
    model = ScoreModel(stats.gamma(2, scale=3), stats.Normal(mu=1, sigma=2), 0.1)
    assert repr(model) == (
        "ScoreModel(neg=gamma(2, scale=3), pos=Normal(mu=1.0, sigma=2.0), prevalence=0.1)"
    )


def test_a_model_is_immutable():
    mean, weights = np.array(0.0), np.array([0.5, 0.5])
    parts = [stats.Normal(mu=-1, sigma=1), stats.Normal(mu=1, sigma=1)]
    neg = norm(loc=mean)
    model = ScoreModel(neg, stats.Mixture(parts, weights=weights))
    mean += 5
    neg.kwds["scale"] = 9
    weights[:] = 0.1, 0.9
    with pytest.raises(AttributeError, match="immutable"):
        model.prevalence = 30
    with pytest.raises(AttributeError, match="immutable"):
        del model.pos
    assert (model.auc(), model.neg.cdf(0), model.tpr(0)) == pytest.approx([0.5] * 3)


def test_a_histogram_keeps_its_own_bins():
    edges = np.array([0.0, 1, 2])
    model = ScoreModel(norm(), stats.rv_histogram(([1, 1], edges)))
    edges *= 2
    assert model.tpr(1) == 0.5


def test_the_two_classes_have_distinct_random_streams():
    model = ScoreModel(norm(), norm())
    assert model.neg.rvs() != model.pos.rvs()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))]
)
def test_a_copy_is_the_same_or_refused(clone):
    neg, pos, auc = make_histogram_case([1, 2], [3, 1])
    restored = clone(ScoreModel(neg, pos, 0.2))
    assert (restored.auc(), restored.prevalence) == pytest.approx((auc, 0.2))
    for unpicklable in stats.Normal(mu=3, sigma=1), stats.poisson_binom([0.1, 0.6]):
        model = ScoreModel(norm(), unpicklable)
        assert model.pos.cdf(1) == unpicklable.cdf(1)
        with pytest.raises(TypeError, match="cannot safely pickle or copy"):
            clone(model)
