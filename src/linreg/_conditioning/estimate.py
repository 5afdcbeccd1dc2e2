"""Invert matrices in Decimals, to solve large systems and to get condition numbers.

Fractions get longer with every row operation, and Decimals do not.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from operator import mul
from typing import Any

from linreg._exact.rounding import to_decimal, use_precision

MAX_EXACT_COEFFICIENTS = 12  # Larger fits are solved by iterative refinement.
RIDGE_GUARD_DIGITS = 20  # Between 1 / (the largest resolved VIF) and the ridge.
ROUNDING_GUARD_DIGITS = 15  # Between the ridge and the rounding error of Decimals.
GRID_BITS = 1100  # Floats, and the midpoints between them, are multiples of 2**-1075.
BITS_PER_DIGIT = 3  # log2(10) rounded down, so that digit counts are overestimated.
CONDITION_DIGITS = 50  # Far more than the 13 digits that `gauss` must resolve.


class Inverse:
    """M^-1 in Decimals, which is accurate if max_uncentred_vif < 10**log10_vif_limit.

    The uncentred variance inflation factor (VIF) of column j is M[j][j] M^-1[j][j].
    It is 1 for orthogonal columns, and grows as they approach linear dependence. A
    tiny ridge on the diagonal keeps every pivot positive, so a singular M gives a
    huge inverse and not an exception.

    rows     the rows of M^-1
    squares  the diagonal of M, each E[x x], with 1 for a column of zeros
    digits   the precision of both

    Pickles of summaries hold an Inverse, so the class and those three attributes
    must keep their names and this module.
    """

    def __init__(self, M: list[list[Fraction]], log10_vif_limit: int) -> None:
        self.M, self.log10_vif_limit = M, log10_vif_limit
        self.digits = log10_vif_limit + RIDGE_GUARD_DIGITS + ROUNDING_GUARD_DIGITS
        with use_precision(self.digits):
            self.rows = W = [list(map(to_decimal, row)) for row in M]
            # A column of zeros needs a ridge too.
            self.squares = [row[k] or Decimal(1) for k, row in enumerate(W)]
            for k, square in enumerate(self.squares):
                W[k][k] += square.scaleb(-log10_vif_limit - RIDGE_GUARD_DIGITS)
                _sweep_column(W, k)
            self.max_uncentred_vif = max(
                square * W[k][k] for k, square in enumerate(self.squares)
            )


def _sweep_column(W: list[list[Decimal]], k: int) -> None:
    """Apply the sweep operator (Goodnight, 1979) to W in place, with pivot W[k][k].

    It is a step of Gauss-Jordan elimination that overwrites the eliminated column
    with a column of the inverse. Sweeping every column inverts W.
    """
    pivot, W[k][k] = W[k][k], Decimal(1)
    W[k] = [u / pivot for u in W[k]]
    for i, row in enumerate(W):
        if i != k and row[k]:  # A banded matrix has many multipliers of 0.
            multiplier, row[k] = row[k], Decimal(0)
            W[i] = [u - multiplier * p for u, p in zip(row, W[k])]


def compute_determinant_condition(A: list[list[Fraction]]) -> Decimal:
    """Return the sum of |A[i][j] A^-1[j][i]|, or infinity if a pivot is zero.

    This is the componentwise condition number of det A. A relative change of e in
    each entry changes det A, relatively, by up to e times this sum. Scaling or
    swapping the rows of A leaves it unchanged.

    >>> A = [[Fraction(1), Fraction(1)], [Fraction(1), Fraction(2)]]
    >>> print(compute_determinant_condition(A))  # A^-1 is [[2, -1], [-1, 1]].
    6
    """
    with use_precision(CONDITION_DIGITS) as context:
        rows = [list(map(to_decimal, row)) for row in A]
        # Elimination can lose as many digits as the entries span orders of magnitude.
        exponents = list(map(Decimal.adjusted, chain(*rows)))
        context.prec += max(exponents) - min(exponents)
        W = [row.copy() for row in rows]
        for k in range(len(W)):
            # Partial pivoting. `rows` is swapped too, so that W becomes its inverse.
            magnitude, pivot = max((abs(W[i][k]), i) for i in range(k, len(W)))
            if magnitude == 0:
                return Decimal("Infinity")
            W[k], W[pivot] = W[pivot], W[k]
            rows[k], rows[pivot] = rows[pivot], rows[k]
            _sweep_column(W, k)
        terms = map(mul, chain(*rows), chain(*zip(*W)))
        return sum(map(abs, terms), Decimal(0))


def solve_by_refinement(inverse: Inverse, v: list[Fraction]) -> list[Fraction]:
    """Solve M c = v by iterative refinement from `inverse`, to within 2**-1100."""
    # c is rounded to multiples of 1 / grid_scale. Very large or very small data
    # magnify an error in c, so they get a finer grid.
    moments = chain(v, *inverse.M)
    moment_bits = max(k.bit_length() for e in moments for k in e.as_integer_ratio())
    grid_scale = 2 ** (GRID_BITS + moment_bits + 2 * inverse.digits)

    # An entry of c is at most v / M, which has 2 moment_bits, times the largest VIF.
    bit_count = grid_scale.bit_length() + 2 * moment_bits
    digits = bit_count // BITS_PER_DIGIT + inverse.digits
    with use_precision(digits):
        M = [list(map(to_decimal, row)) for row in inverse.M]
        residual, c = list(map(to_decimal, v)), [Decimal(0)] * len(v)
        for _ in range(digits):  # An iteration gains 10 digits or more, usually 35.
            with use_precision(inverse.digits) as low_precision:
                correction = multiply_matrix_vector(
                    inverse.rows, list(map(low_precision.create_decimal, residual))
                )
            c = [cj + change for cj, change in zip(c, correction)]
            if max(map(abs, correction)) * grid_scale < 1:
                # Rounding to the grid restores exact zeros and exact midpoints.
                return [Fraction(round(cj * grid_scale), grid_scale) for cj in c]
            residual = [
                r - change
                for r, change in zip(residual, multiply_matrix_vector(M, correction))
            ]
    raise ArithmeticError(f"the coefficients did not converge in {digits} iterations")


def dot_vectors(u: Iterable[Any], w: Iterable[Any]) -> Any:
    """Return the dot product of u and w, which hold Decimals or Fractions.

    It stops at the shorter. In a fit through the origin, that drops the intercept.
    """
    return sum(map(mul, u, w))


def multiply_matrix_vector(A: Iterable[Sequence[Any]], u: Sequence[Any]) -> list[Any]:
    """Return the vector A u."""
    return [dot_vectors(row, u) for row in A]
