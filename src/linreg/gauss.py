"""Gaussian elimination with back substitution, as it is done by hand.

Write the equations as rows of numbers. Clear each column below the diagonal,
so that the last row has one unknown left, and then work back up.

>>> solve([[1, 1], [1, -1]], [3, 1])  # x + y = 3 and x - y = 1
[Fraction(2, 1), Fraction(1, 1)]

`solve` and `inverse` read every entry as a Fraction, 0.1 as 1/10 and 1 / 3 as
a third, so their results are exact. A float such as sqrt(2) has rounding error
already, so they reject a matrix that is singular up to that error. They cannot
detect an entry that is only rounding error, such as sin(pi), or digits lost before
the call, as in 1 - 0.99999.

This module knows nothing of regression. Skip any call that starts with an
underscore: those read and check the input.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from linreg import _exact
from linreg._conditioning.estimate import compute_determinant_condition
from linreg._exact import Matrix, Rows, Vector

__all__ = ["SingularMatrixError", "inverse", "solve"]


class SingularMatrixError(ValueError):
    """The matrix is singular, exactly or up to the rounding error of its floats."""


def solve(A: Matrix, rhs: Vector) -> list[Fraction]:
    """Return the x for which A x = rhs.

    >>> solve([[2, 1], [1, 3]], [3, 5])  # 2x + y = 3 and x + 3y = 5
    [Fraction(4, 5), Fraction(7, 5)]

    A rounded float gives long Fractions, which are easier to read as floats:

    >>> from math import pi
    >>> x = solve([[1, 1], [1, -1]], [pi, 0])  # Both are pi / 2.
    >>> [float(v) for v in x]
    [1.5707963267948966, 1.5707963267948966]

    A is a square list of rows. Raises SingularMatrixError if it has no inverse.
    """
    A, rhs, reader = _exact.read_system(A, rhs)
    rows = [[*row, right] for row, right in zip(A, rhs)]  # [A | rhs]
    rows = _exact.ExactRows(rows)  # The steps need not check these again.
    with _check_floats(A, reader):
        eliminate(rows)
    return back_substitute(rows)


def inverse(A: Matrix) -> list[list[Fraction]]:
    """Return the matrix whose product with A is the identity, I.

    >>> inverse([[1, 2], [0, 4]])
    [[Fraction(1, 1), Fraction(-1, 2)], [Fraction(0, 1), Fraction(1, 4)]]

    A is a square list of rows. Raises SingularMatrixError if it has no inverse.
    """
    A, reader = _exact.read_square(A)
    n = len(A)
    zero, one = Fraction(0), Fraction(1)
    I = [[one if i == j else zero for j in range(n)] for i in range(n)]
    rows = [A[i] + I[i] for i in range(n)]  # [A | I]
    rows = _exact.ExactRows(rows)  # The steps need not check these again.
    with _check_floats(A, reader):
        eliminate(rows)
    # Column j of the inverse solves A x = column j of I.
    columns = [back_substitute(rows, side=j) for j in range(n)]
    return [list(row) for row in zip(*columns)]


def eliminate(rows: Rows) -> None:
    """Reduce `rows` in place to upper triangular form: zeros below the diagonal.

    >>> rows = [[2, 1, 3], [1, 3, 5]]
    >>> eliminate(rows)  # Half of row 0 is subtracted from row 1.
    >>> print(*rows[1])
    0 5/2 7/2

    This and the steps below take lists of ints or Fractions, and raise TypeError
    for anything else. Each division is written Fraction(p, q), since p / q would
    turn ints into floats.
    """
    for k in range(len(rows)):
        choose_pivot(rows, k)
        clear_column(rows, k)


def choose_pivot(rows: Rows, k: int) -> None:
    """Swap rows in place if necessary, so that the pivot, rows[k][k], is not zero.

    >>> rows = [[0, 1, 2], [3, 4, 5]]
    >>> choose_pivot(rows, 0)
    >>> rows
    [[3, 4, 5], [0, 1, 2]]
    """
    _exact.require_exact(rows)
    usable = [i for i in range(k, len(rows)) if rows[i][k] != 0]
    if not usable:
        raise SingularMatrixError(
            f"the matrix is singular: column {k} (counting from 0) has no pivot. "
            "Its equations have no solution, or many."
        )
    pivot = usable[0]  # Any but zero will do. Floats would need the largest one.
    rows[k], rows[pivot] = rows[pivot], rows[k]


def clear_column(rows: Rows, k: int) -> None:
    """Zero column k below the diagonal, in place, by subtracting multiples of row k.

    >>> rows = [[1, 2, 5], [3, 8, 19]]
    >>> clear_column(rows, 0)  # (3, 8, 19) - 3 * (1, 2, 5)
    >>> print(*rows[1])
    0 2 4
    """
    _exact.require_exact(rows)
    for i in range(k + 1, len(rows)):
        if rows[i][k] != 0:
            factor = Fraction(rows[i][k], rows[k][k])
            rows[i][k:] = [u - factor * p for u, p in zip(rows[i][k:], rows[k][k:])]


def back_substitute(rows: Rows, side: int = 0) -> list[Fraction]:
    """Return the unknowns of the upper triangular `rows`, from the last row up.

    >>> back_substitute([[1, 2, 5], [0, 2, 4]])  # y = 4 / 2, then x = (5 - 2 y) / 1
    [Fraction(1, 1), Fraction(2, 1)]

    If the rows have several right-hand sides, `side` is the index of the one to use.
    Raises ValueError unless the rows are upper triangular, as `eliminate` leaves them.
    """
    _exact.require_exact(rows, triangular=True)
    n = len(rows)
    x = [Fraction(0)] * n
    for i in reversed(range(n)):
        # Zeros are skipped, since most entries of a banded matrix are zero.
        known = sum(rows[i][j] * x[j] for j in range(i + 1, n) if rows[i][j])
        x[i] = Fraction(rows[i][n + side] - known, rows[i][i])
    return x


@contextmanager
def _check_floats(A: Rows, reader: _exact.EntryReader) -> Iterator[None]:
    """Wrap the elimination of A in the two checks that only floats need.

    If it finds no pivot, say how the floats were read. If it succeeds, raise
    SingularMatrixError where A is singular up to their rounding error.
    """
    try:
        yield
    except SingularMatrixError as error:
        if not reader.has_floats:
            raise
        raise SingularMatrixError(
            f"{error} Floats are read as nearby short fractions; if yours are exact "
            "in binary, pass Fraction(v)."
        ) from None
    max_condition = 10**13  # A float's error, 1e-16, then changes det A by 0.1%.
    if reader.has_rounding_error and compute_determinant_condition(A) > max_condition:
        raise SingularMatrixError(
            "the matrix is singular up to the rounding error of its floats. Build it "
            "and any right-hand side from Fractions before any arithmetic: "
            "Fraction(1, 3), or Fraction('0.1') with the quotes."
        )
