"""The averages in the article: E, Cov, the matrix M and the vector v.

With m variables, the article's last equation is built from

        | E[x1 x1]  ...  E[x1 xm]  E[x1] |          | E[x1 y] |
    M = |   ...     ...    ...      ...  |      v = |   ...   |
        | E[xm x1]  ...  E[xm xm]  E[xm] |          | E[xm y] |
        |  E[x1]    ...   E[xm]      1   |          |  E[y]   |

Each function first reads its lists into columns. A column holds one variable
exactly, and its arithmetic is elementwise: x * y multiplies each x by its y.
If you edit the formulas, x + y, 1 - x, 2 * x and x**3 work in the same way, and
x[i] is one value.
"""

from __future__ import annotations

from fractions import Fraction

from linreg._exact import Matrix, Vector, read_data, read_matrix, read_pair, read_vector


def mean(x: Vector) -> Fraction:
    """Return E[x], the sum of the values over n: Eq. (4).

    >>> mean([1, 2, 4])
    Fraction(7, 3)
    >>> mean([0.1, 0.2])  # Decimals are read as they were typed.
    Fraction(3, 20)
    """
    x = read_vector(x)
    return x.sum() / x.n  # Eq. (4). In a weighted fit, this is sum(w x) / sum(w).


E = mean  # The article's name for it.


def covariance(x: Vector, y: Vector) -> Fraction:
    """Return Cov[x, y], the mean product of the deviations: Eq. (5).

    >>> covariance([1, 2, 3], [2, 4, 9])  # (-1 * -3 + 0 * -1 + 1 * 4) / 3
    Fraction(7, 3)

    It divides by n, where statistics.covariance and numpy.cov divide by n - 1.
    """
    x, y = read_pair(x, y)
    return E((x - E(x)) * (y - E(y)))  # Eq. (5)


Cov = covariance  # The article's name for it.


def moment_matrix(X: Matrix) -> list[list[Fraction]]:
    """Return M, the matrix of E[xi xj], E[xi] and 1 in the last equation.

    >>> moment_matrix([[1], [3]])  # E[x x] = (1 + 9) / 2 and E[x] = (1 + 3) / 2
    [[Fraction(5, 1), Fraction(2, 1)], [Fraction(2, 1), Fraction(1, 1)]]

    X has one row per point. The last row and column belong to the intercept.
    """
    x = read_matrix(X)
    top = [[E(xi * xj) for xj in x] + [E(xi)] for xi in x]
    bottom = [E(xj) for xj in x] + [Fraction(1)]
    return [*top, bottom]


def moment_vector(X: Matrix, y: Vector) -> list[Fraction]:
    """Return v, the vector of E[xi y] and E[y] in the last equation.

    >>> moment_vector([[1], [3]], [2, 8])  # (2 + 24) / 2 and (2 + 8) / 2
    [Fraction(13, 1), Fraction(5, 1)]
    """
    x, y = read_data(X, y)
    return [E(xi * y) for xi in x] + [E(y)]
