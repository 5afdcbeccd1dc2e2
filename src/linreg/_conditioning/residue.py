"""Find a column that is zero in exact arithmetic, and holds only rounding error.

Its slope would be huge and meaningless. Its magnitude alone cannot identify it,
since data in farads or teslas is as small. So a column of that magnitude must also
have the signature of catastrophic cancellation, or of the Nyquist sine.
"""

from decimal import Decimal
from itertools import combinations
from math import frexp, isclose
from operator import countOf

from linreg._exact.column import Column
from linreg.moments import E

# The squared rounding error of values from about 1e-2 to 1e6. A higher maximum would
# match a few steps of a 24-bit or 32-bit converter.
MIN_MEAN_SQUARE = Decimal("1e-36")
MAX_CANCELLATION_MEAN_SQUARE = Decimal("1e-20")
# Saving t with 15 digits makes sin(pi t) larger. Above this, cos(pi t) is not +-1.
MAX_SINE_MEAN_SQUARE = Decimal("1e-16")

MIN_ZERO_FRACTION = 0.1  # Without zeros, powers of 1/2 such as h**4 would match.
MAX_SIGNIFICANT_BITS = 4  # With 16, a frequency counter's f / f[0] - 1 would match.


def find_residue_column(x: list[Column], mean_squares: list[Decimal]) -> int | None:
    """Return the index of a column of x that holds only rounding error, or None.

    `mean_squares` is the diagonal of M, so an ordinary column costs one comparison.
    """
    candidates = [j for j in range(len(x)) if mean_squares[j] < MAX_SINE_MEAN_SQUARE]
    has_harmonics = bool(candidates) and _has_harmonics(x, mean_squares)
    for j in candidates:
        if _is_cancellation_error(x[j], mean_squares[j]):
            return j
        if has_harmonics and _is_nyquist_sine(x[j]):
            return j
    return None


def _has_residue_magnitude(column: Column, limit: Decimal) -> bool:
    """Return whether `column` is inexact, with MIN_MEAN_SQUARE < E[x x] < `limit`."""
    column = column.drop_weights()  # A large weight on a 0 would hide the other values.
    return not column.is_exact and MIN_MEAN_SQUARE < E(column * column) < limit


def _is_cancellation_error(column: Column, mean_square: Decimal) -> bool:
    """Return whether `column` looks like (p + q) - p - q, or a demeaned constant.

    The difference of two nearly equal floats is often 0, and otherwise a few units
    in their last place, so at least half of the nonzero values must have few
    significant bits.
    """
    limit = MAX_CANCELLATION_MEAN_SQUARE
    # Test M's `mean_square` first: in a weighted fit, the second test costs a pass.
    if mean_square >= limit or not _has_residue_magnitude(column, limit):
        return False
    zero_count = countOf(column.numerators, 0)
    if zero_count / len(column) < MIN_ZERO_FRACTION:
        return False
    significands = [frexp(k / column.denominator)[0] for k in column.numerators if k]
    short_count = sum((s * 2**MAX_SIGNIFICANT_BITS).is_integer() for s in significands)
    return 2 * short_count >= len(significands)


def _is_nyquist_sine(column: Column) -> bool:
    """Return whether `column` is tiny and spans 0, like sin(pi t) at integer t."""
    includes_zero = min(column.numerators) <= 0 <= max(column.numerators)
    return includes_zero and _has_residue_magnitude(column, MAX_SINE_MEAN_SQUARE)


def _has_harmonics(x: list[Column], mean_squares: list[Decimal]) -> bool:
    """Return whether x holds cos(pi t), which is +-1, and a sine with its cosine.

    A coded factor is +-1 too, but only a sine and its cosine are inexact columns
    whose mean squares sum to 1.
    """
    has_nyquist_cosine = any(
        mean_square == 1 and set(u.numerators) == {-u.denominator, u.denominator}
        for u, mean_square in zip(x, mean_squares)
    )
    if not has_nyquist_cosine:
        return False
    inexact = sorted(float(s) for u, s in zip(x, mean_squares) if not u.is_exact)
    # The tolerance is relative to the smaller one. Otherwise a tiny column and a
    # standardized one, whose mean square is 1, would pass for the pair.
    return any(
        isclose(smaller, 1 - larger) for smaller, larger in combinations(inexact, 2)
    )
