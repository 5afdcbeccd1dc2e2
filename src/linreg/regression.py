"""Least squares: the a and b that bring f(x) = a.x + b closest to the points.

The functions follow the article: the line for one variable, the model f for
several, its squared error I, and the last equation, which minimizes I:

    (a1, ..., am, b) = M^-1 v

Skip any call that starts with an underscore. Those read the input into exact
columns, reject data that does not determine the coefficients, replace `gauss` when
there are many variables, and round the result to floats.
"""

from __future__ import annotations

from fractions import Fraction

from linreg import _conditioning, _exact, gauss
from linreg._exact import Column, Matrix, Number, Vector, dot
from linreg.moments import Cov, E, moment_matrix, moment_vector


def simple_fit(
    x: Vector, y: Vector, *, weights: Vector | None = None
) -> tuple[float, float]:
    """Fit the line y = a x + b, Eq. (1), and return (a, b).

    >>> simple_fit([1, 2, 3], [2, 4, 9])  # a = (7/3) / (2/3) and b = 5 - a * 2
    (3.5, -2.0)

    The weights, the result and the errors are those of `fit` with one column.
    """
    x, y = _exact.read_pair(x, y, weights, min_point_count=2)
    _conditioning.require_nonconstant(x)
    a = Cov(x, y) / Cov(x, x)  # Eq. (2)
    b = E(y) - a * E(x)  # Eq. (3)
    [slope], intercept = _conditioning.round_coefficients([a, b], [x], y)
    return slope, intercept


def predict(X: Matrix, a: Vector | Number, b: Number) -> list[float]:
    """Return f(x) = a.x + b for each row x of X: Eq. (1-2).

    A row of X is one point, Eq. (1-3), and a is the list of slopes, Eq. (1-4).

    >>> predict([[1, 0], [10, 100]], [2, 3], 1)
    [3.0, 321.0]
    >>> predict([0.1, 0.2], 3, 0)  # A flat list goes with one slope: Eq. (1).
    [0.3, 0.6]
    """
    x = _exact.read_matrix(X, min_point_count=0)
    a, b = _exact.read_model(a, b, x)
    f = dot(a, x) + b  # Eq. (1-2), at every point at once.
    return _exact.to_floats(f, "the prediction for X")


def squared_error(X: Matrix, y: Vector, a: Vector | Number, b: Number) -> float:
    """Return I(a, b), the sum (not the mean) of the squared residuals: Eq. (1-5).

    >>> squared_error([[1], [2], [3]], [2, 4, 9], [2], 1)  # 1 + 1 + 4
    6.0
    >>> squared_error([1, 2, 3], [2, 4, 9], 3.5, -2)  # 0.25 + 1 + 0.25
    1.5
    """
    x, y = _exact.read_data(X, y)
    a, b = _exact.read_model(a, b, x)
    r = y - (dot(a, x) + b)
    I = (r * r).sum()  # Eq. (1-5)
    return _exact.to_float(I, "the squared error")


def fit(
    X: Matrix, y: Vector, *, intercept: bool = True, weights: Vector | None = None
) -> tuple[list[float], float]:
    """Fit y = a1 x1 + ... + am xm + b, Eq. (1-1), and return ([a1, ..., am], b).

    X has one row per point, Eq. (1-3). These four lie on y = 2 x1 + 3 x2 + 1:

    >>> fit([[1, 0], [0, 1], [1, 1], [2, 1]], [3, 4, 6, 8])
    ([2.0, 3.0], 1.0)

    A flat X is one variable. With intercept=False the fit goes through the origin:

    >>> fit([1, 2], [1, 3], intercept=False)  # a = (1*1 + 2*3) / (1*1 + 2*2)
    ([1.4], 0.0)

    `weights` go beyond the article: a point of weight 2 counts as two points.
    Raises CollinearityError if a column is constant or depends linearly on others,
    or is tiny and looks like (p + q) - p - q, or like sin(pi t) among seasonal
    harmonics. docs/accuracy.md lists what this check misses. Raises ValueError or
    OverflowError if floats cannot represent the coefficients well enough.
    """
    # X is a list of rows, one per point. x is the list of its columns, x1 to xm.
    x, y = _exact.read_problem(X, y, intercept, weights)
    solution, _ = least_squares(x, y, intercept)
    return _conditioning.round_coefficients(solution, x, y)


def least_squares(
    x: list[Column], y: Column, intercept: bool
) -> tuple[list[Fraction], _conditioning.Inverse]:
    """Return a1, ..., am and any b before rounding, and an estimate of M^-1.

    I is at its minimum where its derivatives are zero. Eq. (1-6), dI/da = 0, gives
    the first m rows of M (a, b) = v, and Eq. (1-7), dI/db = 0, gives the last.
    The estimate is for `summary`, which takes its standard errors from it.

    >>> x, y = _exact.read_data([1, 3], [2, 8])  # 5a + 2b = 13 and 2a + b = 5
    >>> least_squares(x, y, intercept=True)[0]
    [Fraction(3, 1), Fraction(-1, 1)]
    """
    # These two recognize x as Columns. Given plain lists, they need the rows, X.
    M, v = moment_matrix(x), moment_vector(x, y)  # Eqs. (1-6) and (1-7)
    if not intercept:  # b is fixed at 0, so drop its column and Eq. (1-7).
        M, v = [row[:-1] for row in M[:-1]], v[:-1]
    estimate = _conditioning.invert_moments(M, x)
    if len(M) > _conditioning.MAX_EXACT_COEFFICIENTS:  # Above 12, Fractions are slow.
        return _conditioning.solve_by_refinement(estimate, v), estimate
    return gauss.solve(M, v), estimate  # The article's last equation.
