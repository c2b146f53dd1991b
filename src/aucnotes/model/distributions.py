"""The score distribution of one class. Every rate that a model uses comes from here.

``low`` is the highest threshold that flags all the scores, and ``high`` the lowest that
flags none. The ``breakpoints`` are quantiles. scipy is never called beyond ``cutoff``.
"""

from typing import Any

import numpy as np

from .._arrays import Array
from ._scipy import call_distribution_method, format_distribution, split_loc_and_scale

NEGLIGIBLE_MASS = 1e-12  # a tail of this mass is treated as empty
TAIL_PROBABILITIES = np.array(
    [0.5, 0.3, 0.15, 0.05, 1e-2, 1e-3, 1e-4, 1e-6, 1e-9, NEGLIGIBLE_MASS]
)
MAX_ATOMS = 2**21


class Continuous:
    """Scores with a density."""

    def __init__(self, dist: Any) -> None:
        self.dist = dist
        self.breakpoints = self.compute_quantiles(TAIL_PROBABILITIES)
        first, last = self.breakpoints[[0, -1]]
        outer_rates = call_distribution_method(
            dist, "sf", np.nextafter([first, last], [-np.inf, np.inf])
        )
        if not (last - first < 1e300 and np.all(abs(outer_rates - [1, 0]) < 1e-10)):
            raise ArithmeticError(
                f"scipy cannot find the tails of {format_distribution(dist)}."
            )
        self.low, self.high = dist.support()
        # The support of a histogram includes any empty bins at its ends.
        if (
            self.low > -np.inf
            and call_distribution_method(dist, "cdf", (self.low + first) / 2) == 0
        ):
            self.low = first
        if (
            self.high < np.inf
            and call_distribution_method(dist, "pdf", (last + self.high) / 2) == 0
        ):
            self.high = last
        self.cutoff = np.nextafter(last + 1000 * (last - first), np.inf)
        self.compute_rate(
            np.array(self.cutoff)
        )  # rejects an angle, whose CDF exceeds 1

    def compute_quantiles(self, tails: Array) -> Array:
        """Return the scores that cut off these shares at either end, ascending."""
        return np.union1d(
            call_distribution_method(self.dist, "ppf", tails),
            call_distribution_method(self.dist, "isf", tails),
        )

    def compute_rate(self, t: Array) -> Array:
        """Return P(X ≥ t), if scipy's values decrease from 1 to 0."""
        first, last = self.breakpoints[[0, -1]]
        scores, inverse_indices = np.unique(t.astype(float), return_inverse=True)
        # Out in the tails, scipy's formulas overflow and its integrals miss the mass.
        start = self.low if self.low > -np.inf else np.nextafter(first, -np.inf)
        is_in_range = (start < scores) & (scores < self.high) & (scores <= self.cutoff)
        rates = np.where(scores <= start, 1.0, 0.0)
        rates[is_in_range] = call_distribution_method(
            self.dist, "sf", scores[is_in_range]
        )
        rates[(scores > last) & ~(rates < 2 * NEGLIGIBLE_MASS)] = 0
        monotone_rates = np.minimum.accumulate(rates.clip(0, 1))
        if (is_invalid := ~(abs(rates - monotone_rates) <= 1e-8)).any():
            raise ArithmeticError(
                f"scipy gives {format_distribution(self.dist)} a probability of {rates[is_invalid][0]:.9g} "
                f"to reach {scores[is_invalid][0]:g}, but it must decrease from 1 to 0 "
                "as the threshold rises. Use another distribution."
            )
        return np.asarray(monotone_rates[inverse_indices])

    def find_next_score(self, t: Array) -> Array:
        """Return the lowest score at or above t that can occur, or inf."""
        return np.asarray(np.where(t < self.high, np.maximum(t, self.low), np.inf))


class Discrete:
    """Discrete scores: a table of ``atoms`` and their ``mass``."""

    def __init__(self, dist: Any) -> None:
        self.dist = dist
        standard, shift, _ = split_loc_and_scale(dist)
        atoms, mass, self.residual_mass = _tabulate_atoms(standard)
        self.atoms, self.mass = atoms[mass > 0] + shift, mass[mass > 0]
        # scipy rounds each mass, and over a long table the errors accumulate.
        self.mass *= (1 - self.residual_mass) / self.mass.sum()
        self.rates = np.append(self.mass[::-1].cumsum()[::-1] + self.residual_mass, 0)
        self.rates /= self.rates[0]
        self.cutoff = np.nextafter(self.atoms[-1], np.inf)
        # If the mass at an end of the table is tiny, the support continues beyond it.
        low, high = dist.support()
        self.low = self.atoms[0] if self.mass[0] > 1e-6 else low
        self.high = self.cutoff if self.mass[-1] > 1e-6 else np.nextafter(high, np.inf)
        significant_atoms = self.atoms[self.mass > 1e-9]
        self.breakpoints = np.union1d(
            significant_atoms, np.nextafter(significant_atoms, np.inf)
        )

    def compute_rate(self, t: Array) -> Array:
        """Return P(X ≥ t), if the table reaches that far."""
        if np.any((self.cutoff <= t) & (t < np.inf)):
            self.require_complete_table()
        return np.asarray(self.rates[self.atoms.searchsorted(t)])

    def require_complete_table(self) -> None:
        if self.residual_mass > NEGLIGIBLE_MASS:
            raise ArithmeticError(
                f"The sum over {format_distribution(self.dist)} did not converge within "
                f"{MAX_ATOMS:,} values. Use a continuous distribution in its place."
            )

    def find_next_score(self, t: Array) -> Array:
        """Return the lowest score at or above t that can occur, or inf."""
        atom = np.append(self.atoms, np.inf)[self.atoms.searchsorted(t)]
        return np.asarray(np.where(t <= self.low, self.low, atom))


type Distribution = Continuous | Discrete


def _tabulate_atoms(dist: Any) -> tuple[Array, Array, float]:
    """Return the atoms, their masses, and the residual mass beyond the last atom."""
    family = getattr(dist, "dist", None)
    if family is not None and hasattr(family, "xk"):  # rv_discrete(values=...)
        return family.xk.astype(float), family.pk.astype(float), 0
    first, _ = dist.support()
    if first == -np.inf or dist.pmf(first) < NEGLIGIBLE_MASS:
        first = call_distribution_method(dist, "ppf", NEGLIGIBLE_MASS)
    count = 16
    while count < MAX_ATOMS and dist.pmf(first + np.arange(count // 2, count)).any():
        count *= 2
    atoms = first + np.arange(count, dtype=float)
    mass = dist.pmf(atoms)
    return atoms, mass, max(0, float(call_distribution_method(dist, "sf", atoms[-1])))
