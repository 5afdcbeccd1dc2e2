"""Round a fit's coefficients to floats, and check that the floats still predict.

When huge terms nearly cancel, as in a quadratic in a millisecond timestamp, the
nearest floats to the exact coefficients give predictions with large errors.

Here c is a1, ..., am, followed by b if the fit has an intercept.
"""

from fractions import Fraction

from linreg._conditioning.estimate import dot_vectors
from linreg._conditioning.relations import FLOAT_SIGNAL_TO_NOISE
from linreg._exact.arguments import attach_labels
from linreg._exact.column import Column, dot
from linreg._exact.floats import to_fraction
from linreg._exact.rounding import to_float
from linreg.moments import E, covariance, moment_vector

# Both are ratios of mean squares. Predictions may change by a thousandth of y's
# standard deviation. Rounding changes a term by 1e-16 of itself, so terms below 1e10
# standard deviations need no check.
VARIANCE_TO_TOLERANCE = 10**6
MAX_UNCHECKED_TERM_RATIO = 10**20


def round_coefficients(
    c: list[Fraction], x: list[Column], y: Column
) -> tuple[list[float], float]:
    """Return the floats (a, b) that are nearest to c, the fit of y to the columns x."""
    slopes, intercept = _split_coefficients(c, len(x))
    a = [to_float(aj, f"the slope a[{j}]") for j, aj in enumerate(slopes)]
    b = to_float(intercept, "the intercept b")
    _require_representable(c, [*a, b], x, y)
    return attach_labels(a, x), b


def compute_fitted_values(c: list[Fraction], x: list[Column]) -> Column:
    """Return f(x) at every point, for the coefficients c."""
    a, b = _split_coefficients(c, len(x))
    return dot(a, x) + b


def compute_fitted_mean_square(
    c: list[Fraction], x: list[Column], y: Column
) -> Fraction:
    """Return E[f f], which at the least-squares solution c is E[f y], or c.v."""
    mean_square: Fraction = dot_vectors(c, moment_vector(x, y))
    return mean_square


def _split_coefficients(c: list[Fraction], m: int) -> tuple[list[Fraction], Fraction]:
    """Return the m slopes in c, and b, which is 0 in a fit through the origin."""
    return c[:m], c[m] if len(c) > m else Fraction(0)


def _require_representable(
    c: list[Fraction], rounded_c: list[float], x: list[Column], y: Column
) -> None:
    """Raise ValueError if `rounded_c` changes the predictions by too much for y."""
    fitted_mean_square = compute_fitted_mean_square(c, x, y)
    # b needs no term, since it is about as large as the other terms and f together.
    term_mean_squares = [aj**2 * E(xj * xj) for aj, xj in zip(c, x)]
    # This is at most Var[y], and it needs no pass over y.
    explained_variance = fitted_mean_square - E(y) ** 2
    max_mean_square = max(*term_mean_squares, fitted_mean_square)
    if max_mean_square < MAX_UNCHECKED_TERM_RATIO * explained_variance:
        return

    # `predict` reads 0.1 as 1/10. A coefficient that underflows to 0.0 is allowed.
    rounding_errors = [
        to_fraction(r) - cj if r else Fraction(0) for r, cj in zip(rounded_c, c)
    ]
    prediction_error = compute_fitted_values(rounding_errors, x)
    tolerances = [E(y * y) - fitted_mean_square]  # The mean squared residual, I / n.
    for u in y, y.drop_weights():  # One large weight makes the weighted variance tiny.
        tolerances += [
            covariance(u, u) / VARIANCE_TO_TOLERANCE,
            E(u * u) / FLOAT_SIGNAL_TO_NOISE,
        ]
    if E(prediction_error * prediction_error) > max(tolerances):
        raise ValueError(
            "the coefficients lose too much precision as floats: their terms nearly "
            "cancel. Subtract an offset from each variable before taking powers. If "
            "two columns are nearly equal, use their difference."
        )
