"""`summary`: the standard errors, tests and intervals of a fit.

The statistics are Decimals until the end. A division by zero gives NaN or
infinity, which propagates to every dependent statistic and is returned as None.

Pickles of summaries refer to the four classes here, so they must keep their
names and this module. Summary's fields are stored by name, and the others' by
position.
"""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple

from linreg._conditioning.coefficients import (
    compute_fitted_mean_square,
    compute_fitted_values,
    round_coefficients,
)
from linreg._conditioning.estimate import (
    MAX_EXACT_COEFFICIENTS,
    Inverse,
    dot_vectors,
    multiply_matrix_vector,
)
from linreg._conditioning.relations import FLOAT_SIGNAL_TO_NOISE
from linreg._exact import (
    Column,
    Matrix,
    Number,
    Vector,
    read_matrix,
    read_model,
    read_problem,
)
from linreg._exact.cells import read_number
from linreg._exact.containers import Argument, require_length, to_sequence
from linreg._exact.rounding import to_decimal, use_precision
from linreg._reports.distributions import UNDEFINED, compute_p_value, compute_t_quantile
from linreg._reports.summary_table import format_summary
from linreg.moments import E
from linreg.regression import least_squares, predict

# Mean squares below these fractions of E[y y] are negligible.
FLOAT_TOLERANCE = Fraction(1, FLOAT_SIGNAL_TO_NOISE)  # y's rounding error.
REFINEMENT_TOLERANCE = Fraction(1, 2**1000)  # The error of iterative refinement.


def summary(
    X: Matrix,
    y: Vector,
    *,
    intercept: bool = True,
    weights: Vector | None = None,
    names: Iterable[str] | None = None,
    level: Number = 0.95,
) -> Summary:
    """Fit as `fit` does, and return the coefficients with their uncertainty.

    With dof = n - (number of coefficients) and I from Eq. (1-5):

        residual_sd      = sqrt(I / dof)
        standard error j = residual_sd * sqrt(M^-1[j][j] / n)
        r_squared        = 1 - I / (n Cov[y, y])

    Here I = 1.5, dof = 1, Cov[y, y] = 26/3, and M^-1 has the diagonal 3/2, 7:

    >>> summary([1, 2, 3], [2, 4, 9], names=["hours"])
    term       coefficient    stderr       t       p   95% low     high
    hours              3.5  0.866025   4.041  0.1544   -7.5039  14.5039
    intercept           -2   1.87083  -1.069  0.4788  -25.7711  21.7711
    <BLANKLINE>
    points                     3
    degrees of freedom         1
    residual SD          1.22474
    R-squared           0.942308
    adjusted R-squared  0.884615
    F                    16.3333
    p of F                0.1544

    X may be a flat x. The names default to a table's own, or else to x1, ..., xm.
    `level` is that of the intervals. Without an intercept, R-squared and F are
    uncentred: E[y y] replaces Cov[y, y]. The errors in y are taken to be
    independent and normal, with one variance, or one in proportion to 1 / weight.
    """
    exact_level = read_number(level, "level")
    if not 0 < exact_level < 1:
        raise ValueError(f"level must lie between 0 and 1, as 0.95 does, not {level}")
    x, y = read_problem(X, y, intercept, weights)
    n, m = len(y), len(x)
    names = [*_read_names(names, x), "intercept"]
    c, inverse = least_squares(x, y, intercept)
    a, b = round_coefficients(c, x, y)

    dof = n - len(c)
    total_weight = Fraction(y.n, y.weights.denominator) if y.weights else n
    total_variance, residual_variance, is_constant, is_perfect = _decompose_variance(
        c, x, y
    )
    with use_precision(inverse.digits, traps=False):
        explained_variance = to_decimal(total_variance - residual_variance)
        # This times M^-1 is the covariance matrix of the coefficients.
        variance_of_mean = to_decimal(residual_variance) / dof
        # Residuals at the level of rounding error give no R-squared and no tests.
        r_squared_denominator = UNDEFINED if is_constant else to_decimal(total_variance)
        adjusted_r_squared = (
            to_decimal(total_variance * dof - residual_variance * (dof + m))
            / dof
            / r_squared_denominator
        )
        F = UNDEFINED if is_perfect else explained_variance / m / variance_of_mean
        solution = list(map(to_decimal, c))
        quantile = compute_t_quantile(exact_level, dof)

        terms = []
        for j, (name, coefficient, unrounded) in enumerate(
            zip(names, [*a, b], solution)
        ):
            stderr = (variance_of_mean * inverse.rows[j][j]).sqrt()
            t = UNDEFINED if is_perfect else unrounded / stderr
            statistics = map(
                _to_finite_float, [stderr, t, compute_p_value(t * t, 1, dof)]
            )
            bounds = _compute_interval(unrounded, quantile * stderr, coefficient)
            terms.append(Term(name, coefficient, *statistics, *bounds))

        return Summary(
            b=b,
            terms=tuple(terms),
            n=n,
            dof=dof,
            residual_sd=_to_finite_float(
                (to_decimal(total_weight) * variance_of_mean).sqrt()
            ),
            r_squared=_to_finite_float(explained_variance / r_squared_denominator),
            adjusted_r_squared=_to_finite_float(adjusted_r_squared),
            f=_to_finite_float(F),
            f_p=_to_finite_float(compute_p_value(F, m, dof)),
            _basis=Basis(
                a, exact_level, bool(y.weights), solution, variance_of_mean, inverse
            ),
        )


def _read_names(names: Iterable[str] | None, x: list[Column]) -> list[str]:
    """Return `names` as strings, or the default names for the columns x."""
    if names is None:
        return [
            f"x{j}" if u.label is None else str(u.label) for j, u in enumerate(x, 1)
        ]
    m = len(x)
    items = to_sequence(names, "names", m + 1)
    require_length(Argument("names", names), len(items), m, f"X has {m} column(s)")
    return list(map(str, items))


def _decompose_variance(
    c: list[Fraction], x: list[Column], y: Column
) -> tuple[Fraction, Fraction, bool, bool]:
    """Return the mean squares of y and of the residuals, and two flags.

    y is measured from E[y], or from 0 if c has no intercept. The flags say whether
    each mean square is negligible: whether y is constant, and the fit perfect.
    """
    solver_tolerance = (
        REFINEMENT_TOLERANCE if len(c) > MAX_EXACT_COEFFICIENTS else Fraction(0)
    )
    tolerance = solver_tolerance if y.is_exact else FLOAT_TOLERANCE
    dy = y - E(y) if len(c) > len(x) else y
    total_variance = E(dy * dy)
    residual_variance = min(
        E(y * y) - compute_fitted_mean_square(c, x, y), total_variance
    )
    is_constant = is_perfect = _is_negligible(tolerance, dy, y)
    # The residuals cost a pass over the data, so compute them only if they are tiny.
    if residual_variance <= tolerance * E(y * y):
        r = y - compute_fitted_values(c, x)
        is_perfect = is_constant or _is_negligible(tolerance, r, y)
        # Residuals within y's rounding error may be real. The solver's error is not.
        if _is_negligible(solver_tolerance, r, y):
            residual_variance = Fraction(0)
    return total_variance, residual_variance, is_constant, is_perfect


def _is_negligible(tolerance: Fraction, component: Column, y: Column) -> bool:
    """Return whether `component` has a mean square of at most `tolerance` E[y y]."""
    # One large weight would hide the other points.
    component, y = component.drop_weights(), y.drop_weights()
    return E(component * component) <= tolerance * E(y * y)


def _compute_interval(
    centre: Decimal, margin: Decimal, value: float
) -> list[float | None]:
    """Return `centre` +- `margin`, widened to include the rounded centre `value`."""
    low, high = float(centre - margin), float(centre + margin)
    return [_to_finite_float(min(low, value)), _to_finite_float(max(high, value))]


def _to_finite_float(value: Decimal | float) -> float | None:
    """Return `value` as a float other than -0.0, or None if that is not finite."""
    return float(value) + 0.0 if isfinite(value) else None


class Term(NamedTuple):
    """A coefficient, its two-sided test against 0, and its confidence interval."""

    name: str
    coefficient: float
    stderr: float | None
    t: float | None
    p: float | None
    low: float | None
    high: float | None


class Prediction(NamedTuple):
    """A prediction, with intervals for the mean there and for one new measurement."""

    value: float
    stderr: float | None
    low: float | None
    high: float | None
    new_low: float | None
    new_high: float | None


class Basis(NamedTuple):
    """The private state that a Summary needs to predict and to print."""

    a: list[float]
    level: Fraction
    is_weighted: bool
    solution: list[Decimal]
    variance_of_mean: Decimal  # residual_sd**2 over n, or over the total weight.
    inverse: Inverse


@dataclass(frozen=True, repr=False)
class Summary:
    """The result of `summary`: an immutable record that prints as a table.

    b                   the intercept, which is 0.0 if none was fitted
    terms               (name, coefficient, stderr, t, p, low, high) for each slope,
                        and then for any intercept
    n                   the number of points, not counting those of weight 0
    dof                 the degrees of freedom: n less the number of coefficients
    residual_sd         the standard deviation of y about the fit, at weight 1
    r_squared           the fraction of y's variance that is explained
    adjusted_r_squared  the same, corrected for the degrees of freedom
    f, f_p              F, which tests all the slopes at once against 0, and its p

    An undefined statistic is None, and the table says why:

    >>> from linreg import summary
    >>> result = summary([1, 3], [2, 8])  # Two points leave dof = 0.
    >>> result.a, result.b, result.a_stderr, result.r_squared, result.dof
    ([3.0], -1.0, None, 1.0, 0)
    """

    b: float
    terms: tuple[Term, ...]
    n: int
    dof: int
    residual_sd: float | None
    r_squared: float | None
    adjusted_r_squared: float | None
    f: float | None
    f_p: float | None
    _basis: Basis = field(compare=False)

    @property
    def a(self) -> list[float]:
        """The slopes, as `fit` gives them, in a new list each time."""
        return copy(self._basis.a)

    @property
    def a_stderr(self) -> list[float] | None:
        """The standard error of each slope. None if dof is 0."""
        standard_errors: list[Any] = [term.stderr for term in self.terms[: len(self.a)]]
        return None if None in standard_errors else standard_errors

    @property
    def b_stderr(self) -> float | None:
        """The standard error of b. None if dof is 0 or there is no intercept."""
        return self.terms[-1].stderr if len(self.terms) > len(self.a) else None

    def predict(self, X: Matrix) -> list[Prediction]:
        """Return (value, stderr, low, high, new_low, new_high) for each row of X.

        `low` and `high` bound the mean of y there, and `new_low` and `new_high` one
        new measurement. The last two are None in a weighted fit.

        >>> from linreg import summary
        >>> [point] = summary([1, 2, 3], [2, 4, 9]).predict([2])
        >>> point.value, round(point.stderr**2, 9)  # At E[x], it is I / dof / n.
        (5.0, 0.5)
        """
        a, level, is_weighted, c, variance_of_mean, inverse = self._basis
        x = read_matrix(X, min_point_count=0)
        if len(x) != len(a):  # Raise here, since `predict` would name its argument a.
            read_model(a, self.b, x, name="the fit")
        values = predict(x, a, self.b)
        # The intercept's column is all ones. Without one, c and M^-1 omit it.
        columns = [*x, Column([1] * len(values), 1)]
        points = zip(*(u.numerators for u in columns))
        predictions = []
        with use_precision(inverse.digits, traps=False):
            quantile = compute_t_quantile(level, self.dof)
            new_variance = UNDEFINED if is_weighted else self.n * variance_of_mean
            for value, point in zip(values, points):
                z = [Decimal(k) / u.denominator for k, u in zip(point, columns)]
                centre = dot_vectors(c, z)
                # z M^-1 z is n times the point's leverage.
                scaled_leverage = dot_vectors(
                    z, multiply_matrix_vector(inverse.rows, z)
                )
                stderr = (variance_of_mean * scaled_leverage).sqrt()
                mean_bounds = _compute_interval(centre, quantile * stderr, value)
                new_bounds = _compute_interval(
                    centre, quantile * (stderr**2 + new_variance).sqrt(), value
                )
                predictions.append(
                    Prediction(
                        value, _to_finite_float(stderr), *mean_bounds, *new_bounds
                    )
                )
        return predictions

    def __repr__(self) -> str:
        return format_summary(self, self._basis)
