"""Check every method of ScoreModel on every scipy distribution.

Each distribution scores the positives, against two kinds of negative: its own copy
shifted down, and a Cauchy, whose tails reach far outside it. ScoreModel works from CDFs.
The checks work from densities and masses, by scipy's quad or by plain sums.

Run ``make sweep``, or name the families: ``python -m tools.benchmarks.sweep zipf beta``.
"""

import pickle
import resource
import signal
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import integrate, stats
from scipy.stats._distr_params import distcont, distdiscrete

from aucnotes import ScoreModel

from .tables import print_table

TIMEOUT_SECONDS, MAX_BYTES = 5, 3 * 2**30  # the limits on one check of one model
PREVALENCE = 0.3
TOLERANCES = {
    "auc": 1e-9,
    "rates": 1e-9,
    "roc_curve": 1e-4,
    "best_threshold": 1e-9,
    "threshold_for": 1e-9,
    "difference_pdf": 1e-6,  # relative
    "sample": 4,  # standard errors
    "pickle": 0,
}


def list_distributions() -> Iterator[tuple[str, Any]]:
    """Yield every family at the parameters of scipy's own tests, then the newer kinds."""
    for name, shapes in distcont + distdiscrete:
        if isinstance(name, str):
            yield name, getattr(stats, name)(*shapes)
    yield "rv_histogram", stats.rv_histogram(([9, 4, 0, 6, 3], np.arange(6)))()
    yield "rv_discrete", stats.rv_discrete(values=([0, 2, 7], [0.2, 0.5, 0.3]))()
    normal, uniform = stats.Normal(mu=1, sigma=2), stats.Uniform(a=1, b=3)
    yield "Normal", normal
    yield "Uniform", uniform
    yield "Binomial", stats.Binomial(n=10, p=0.3)
    yield "Mixture", stats.Mixture([normal, uniform], weights=[0.7, 0.3])
    yield "truncate", stats.truncate(normal, lb=0)
    yield "order_statistic", stats.order_statistic(normal, r=2, n=5)
    yield "exp", stats.exp(normal)
    yield "log", stats.log(uniform)
    yield "abs", stats.abs(normal)
    yield "affine", 3 - 2 * stats.exp(normal)
    yield "square", normal**2
    yield "reciprocal", 1 / uniform
    yield "make_distribution", stats.make_distribution(stats.gamma)(a=2.5)
    yield "make_distribution", stats.make_distribution(stats.poisson)(mu=4)


class ReferenceDistribution:
    """A distribution as the checks see it: a density, or masses on the integers."""

    def __init__(self, dist: Any) -> None:
        self.dist = dist
        self.quantile = dist.ppf if hasattr(dist, "ppf") else dist.icdf
        self.is_discrete = any(
            "iscrete" in kind.__name__ for kind in type(dist).__mro__
        )

    @cached_property
    def breakpoints(self) -> Any:
        """Return points that cut the support into pieces that quad can manage."""
        tails = np.array([0.5, 0.3, 0.1, 1e-2, 1e-4, 1e-6, 1e-8, 1e-10, 1e-12])
        low, high = self.dist.support()
        upper = self.dist.isf if hasattr(self.dist, "isf") else self.dist.iccdf
        # Few points near a finite end: quad extrapolates if the density is infinite there.
        below = self.quantile(tails[:4] if np.isfinite(low) else tails)
        above = upper(tails[:4] if np.isfinite(high) else tails)
        return np.unique([low, *below, *above, high])

    @cached_property
    def table(self) -> Any:
        atoms = self.quantile(0.5) + np.arange(-2000, 20_000)
        mass = self.dist.pmf(atoms)
        return atoms[mass > 0], mass[mass > 0]

    def compute_mean(
        self,
        f: Callable[[Any], Any],
        extra_breakpoints: Any = (),
        start: float = -np.inf,
    ) -> Any:
        """Return the mean of f(X), counting scores under ``start`` as zero."""
        if self.is_discrete:
            atoms, mass = self.table
            return mass @ (f(atoms) * (atoms >= start))
        low, high = max(start, self.breakpoints[0]), self.breakpoints[-1]
        edges = np.unique(
            np.clip([*self.breakpoints, *extra_breakpoints], min(low, high), high)
        )

        def integrand(x: float) -> Any:
            density = self.dist.pdf(x)  # far from the scores, some are nan
            return f(x) * density if density > 0 else 0

        return sum(
            integrate.quad(integrand, a, b, epsabs=1e-12, epsrel=1e-11)[0]
            for a, b in pairwise(edges)
        )

    def integrate_rate(self, t: float) -> float:
        return float(self.compute_mean(lambda x: 1, start=t))

    def compute_rates_from_cdf(self, t: Any) -> Any:
        """Return P(X ≥ t) for many thresholds at once."""
        if not self.is_discrete:
            return 1 - self.dist.cdf(t)
        atoms, mass = self.table
        return 1 - np.append(0, mass.cumsum())[atoms.searchsorted(t)]


class ModelCheck:
    """A model, and a method for each check. Each returns the error that it found."""

    def __init__(self, dist: Any, neg_kind: str) -> None:
        self.pos = ReferenceDistribution(dist)
        low, middle, high = self.pos.quantile(np.array([0.25, 0.5, 0.75]))
        self.spread = 1 if self.pos.is_discrete else high - low
        if neg_kind == "Cauchy":
            neg = stats.cauchy(middle - self.spread, self.spread)
        elif hasattr(dist, "ppf"):
            neg = dist.dist(*dist.args, loc=-self.spread)
        else:  # scipy cannot shift every one of its newer kinds
            neg = stats.norm(middle - self.spread, self.spread)
        self.neg, self.t = ReferenceDistribution(neg), middle + self.spread / 7

    @cached_property
    def model(self) -> ScoreModel:
        return ScoreModel(self.neg.dist, self.pos.dist, PREVALENCE)

    @cached_property
    def true_auc(self) -> Any:
        def compute_credit(x: Any) -> Any:
            if not self.neg.is_discrete:
                return self.neg.dist.cdf(x)
            return (
                1
                - (
                    self.neg.compute_rates_from_cdf(x)
                    + self.neg.compute_rates_from_cdf(x + 0.5)
                )
                / 2
            )

        return self.pos.compute_mean(compute_credit, self.neg.breakpoints)

    def check_auc(self) -> Any:
        return abs(self.model.auc() - self.true_auc)

    def check_rates(self) -> Any:
        model, t, p = self.model, self.t, PREVALENCE
        ends = model.tpr([-np.inf, -1e308, 1e308, np.inf])
        actual = [model.tpr(t), model.fpr(t), model.accuracy(t), model.precision(t)]
        tpr, fpr = self.pos.integrate_rate(t), self.neg.integrate_rate(t)
        flagged = p * tpr + (1 - p) * fpr
        precision = p * tpr / flagged if flagged else np.nan
        expected = [tpr, fpr, p * tpr + (1 - p) * (1 - fpr), precision]
        if not flagged and np.isnan(actual[-1]):
            actual, expected = actual[:-1], expected[:-1]
        return abs(np.hstack([*actual, ends]) - [*expected, 1, 1, 0, 0]).max()

    def check_roc_curve(self) -> Any:
        fpr, tpr, t = self.model.roc_curve()
        is_monotone = np.all(np.diff([fpr, tpr]) >= 0) and np.all(t[:-1] > t[1:])
        if not (is_monotone and (fpr[0], tpr[0], fpr[-1], tpr[-1]) == (0, 0, 1, 1)):
            return np.inf
        return abs(np.trapezoid(tpr, fpr) - self.true_auc)

    def check_best_threshold(self) -> Any:
        best, p = self.model.best_threshold(cost_fn=2), PREVALENCE
        tpr, fpr = (
            self.pos.integrate_rate(best.threshold),
            self.neg.integrate_rate(best.threshold),
        )
        cost = (1 - p) * fpr + 2 * p * (1 - tpr)
        grid = np.linspace(self.pos.quantile(0.001), self.pos.quantile(0.999), 500)
        grid_costs = (1 - p) * self.neg.compute_rates_from_cdf(grid) + 2 * p * (
            1 - self.pos.compute_rates_from_cdf(grid)
        )
        return max(abs(best.cost - cost), cost - min(grid_costs.min(), 1 - p, 2 * p))

    def check_threshold_for(self) -> Any:
        t = self.model.threshold_for(tpr=0.87).threshold
        if self.pos.is_discrete:  # the target is met here, and missed just above
            above = self.pos.integrate_rate(np.nextafter(t, np.inf))
            return max(0, 0.87 - self.pos.integrate_rate(t), above - 0.87)
        share_threshold = self.model.threshold_for(share=0.2).threshold
        share = np.average(
            [
                self.pos.integrate_rate(share_threshold),
                self.neg.integrate_rate(share_threshold),
            ],
            weights=[PREVALENCE, 1 - PREVALENCE],
        )
        return max(abs(self.pos.integrate_rate(t) - 0.87), abs(share - 0.2))

    def check_difference_pdf(self) -> Any:
        if self.neg.is_discrete:
            return None
        v = 0.7 * self.spread
        actual = self.model.difference_pdf(v)
        expected = self.pos.compute_mean(
            lambda u: self.neg.dist.pdf(u - v), self.neg.breakpoints + v
        )
        return abs(actual / expected - 1)

    def check_sample(self) -> Any:
        sample = self.model.sample(4000, rng=0)
        t = self.pos.quantile(np.linspace(0.1, 0.9, 5)) + self.spread / 7
        return max(
            abs(rate(t) - reference.compute_rates_from_cdf(t)).max()
            / np.sqrt(0.25 / len(scores))
            for rate, reference, scores in [
                (sample.tpr, self.pos, sample.pos),
                (sample.fpr, self.neg, sample.neg),
            ]
        )

    def check_pickle(self) -> Any:
        try:
            restored = pickle.loads(pickle.dumps(self.model))
        except TypeError as error:
            raise ArithmeticError(error) from error
        return abs(restored.accuracy(self.t) - self.model.accuracy(self.t))


def run_check(model_check: ModelCheck, check: str) -> tuple[str, Any]:
    """Return the status of one check, and the error or the exception behind it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            error = getattr(model_check, f"check_{check}")()
    except (TimeoutError, MemoryError) as limit_error:
        return "over limit", type(limit_error).__name__
    except Exception as failure:
        # scipy's own OverflowError is an ArithmeticError too, but no refusal of ours.
        return "refused" if type(failure) is ArithmeticError else "failed", failure
    if error is None:
        return "does not apply", None
    return "passed" if error <= TOLERANCES[check] else "differs", error


def main(names: list[str]) -> None:
    def raise_timeout(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, raise_timeout)
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    counts: Counter[tuple[str, str]] = Counter()
    max_errors = dict.fromkeys(TOLERANCES, 0.0)
    notes: dict[tuple[str, str], dict[str, str]] = {}
    selected = [
        (name, dist)
        for name, dist in list_distributions()
        if name in names or not names
    ]
    for name, dist in selected:
        for neg_kind in "shifted", "Cauchy":
            model_check = ModelCheck(dist, neg_kind)
            for check in TOLERANCES:
                signal.alarm(TIMEOUT_SECONDS)
                status, detail = run_check(model_check, check)
                signal.alarm(0)
                counts[check, status] += 1
                if status == "passed":
                    max_errors[check] = max(max_errors[check], detail)
                elif status != "does not apply" and (check, status) != (
                    "pickle",
                    "refused",
                ):
                    print(name, neg_kind, check, status, detail, file=sys.stderr)
                    size = f" ({detail:.0e})" if status == "differs" else ""
                    notes.setdefault((status, name), {})[check] = check + size

    statuses = ["passed", "refused", "over limit", "differs", "failed"]
    print_table(
        [f"{2 * len(selected)} models", *statuses, "tolerance", "max error if passed"],
        {
            check: [
                *(str(counts[check, status]) for status in statuses),
                f"{tolerance:g}",
                f"{max_errors[check]:.2g}",
            ]
            for check, tolerance in TOLERANCES.items()
        },
    )
    for (status, name), checks in sorted(notes.items()):
        print(f"- {status}, `{name}`: {', '.join(checks.values())}")


if __name__ == "__main__":
    main(sys.argv[1:])
