"""Adapt scipy's two interfaces: frozen, as stats.norm(), and new-style, as stats.Normal()."""

import warnings
from copy import deepcopy
from typing import Any

import numpy as np

from .._arrays import Array

NEW_STYLE_METHOD_NAMES = {"sf": "ccdf", "ppf": "icdf", "isf": "iccdf"}


def validate_and_copy(name: str, dist: Any) -> Any:
    """Return the distribution, sharing no array that its owner could still change."""
    if hasattr(dist, "freeze") and not dist.numargs:  # such as rv_histogram(...)
        dist = dist.freeze()
    if isinstance(dist, type) or not (is_frozen(dist) or hasattr(dist, "icdf")):
        raise TypeError(
            f"{name} must be a scipy distribution with its parameters set, such as "
            "stats.norm(0, 1). For observed scores use ScoreSample."
        )
    low, _ = dist.support()
    if np.ndim(low) or np.isnan(low):
        raise ValueError(
            f"{name} is {format_distribution(dist)}. Pass valid scalar parameters."
        )
    if is_frozen(dist):
        # The generator is not copied, or every copy would draw the same scores.
        memo = {id(dist.random_state): dist.random_state}
        family, args, kwds = deepcopy((dist.dist, dist.args, dist.kwds), memo)
        return family(*args, **kwds)
    if hasattr(dist, "components"):
        return type(dist)(dist.components, weights=dist.weights.copy())
    return dist


def is_frozen(dist: Any) -> bool:
    return hasattr(dist, "ppf") and hasattr(dist, "dist")


def is_picklable(dist: Any) -> bool:
    # A Normal unpickles as the standard one, and a poisson_binom as an array of distributions.
    return is_frozen(dist) and np.array_equal(deepcopy(dist).support(), dist.support())


def is_discrete(dist: Any) -> bool:
    bases = {base.__name__ for base in type(dist).__mro__}  # scipy exports neither
    return bool(bases & {"rv_discrete_frozen", "DiscreteDistribution"})


def format_distribution(dist: Any) -> str:
    """Return the name and the parameters, on one line."""
    if not is_frozen(dist):
        return " ".join(str(dist).split())
    family = type(dist.dist).__name__.removesuffix("_gen")
    keywords = [f"{name}={value}" for name, value in dist.kwds.items()]
    return f"{family}({', '.join([*map(str, dist.args), *keywords])})"


def call_distribution_method(dist: Any, method: str, x: Array | float) -> Array:
    """Call a method by the name that it has on a frozen distribution."""
    with warnings.catch_warnings(action="ignore"):  # the results are validated instead
        name = method if is_frozen(dist) else NEW_STYLE_METHOD_NAMES.get(method, method)
        return np.asarray(getattr(dist, name)(x))


def split_loc_and_scale(dist: Any) -> tuple[Any, float, float]:
    """Split off loc and scale. scipy can round a count's shift, and wrap an angle's."""
    if not is_frozen(dist) or not (is_discrete(dist) or np.isfinite(dist.b)):
        return dist, 0, 1
    family, shape_count = dist.dist, dist.dist.numargs
    keywords = (
        dict(zip(["loc", "scale"], dist.args[shape_count:], strict=False)) | dist.kwds
    )
    loc, scale = keywords.pop("loc", 0), keywords.pop("scale", 1)
    return family(*dist.args[:shape_count], **keywords), loc, scale


def draw_scores(dist: Any, n: int, rng: np.random.Generator) -> Array:
    """Return n random scores."""
    if not is_frozen(dist):
        return np.asarray(dist.sample(n, rng=rng))
    standard, loc, scale = split_loc_and_scale(dist)
    return np.asarray(standard.rvs(size=n, random_state=rng) * scale + loc)
