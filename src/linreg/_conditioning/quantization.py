"""Estimate a column's quantization step: the unit to which its values were rounded."""

from array import array
from decimal import Decimal
from heapq import nlargest
from math import gcd, isclose

from linreg._exact.column import Column

SAMPLE_SIZE = 8  # This many values seldom share a divisor by chance.
FLOAT32_STEP_COUNT = 2**23  # A float32 is at least this many times its spacing.
FLOAT32_MAX = 34 * 10**37
FLOAT32_TOLERANCE = 1e-14  # Relative. Stata exports a float32 with 15 digits.
MIN_FLOAT32_DIGITS = 7  # Any shorter decimal survives a round trip through float32.
MIN_LONG_COUNT = 2  # One value of that length may be an outlier that agrees by chance.


def estimate_quantization_steps(x: Column) -> tuple[Decimal, Decimal]:
    """Return the step of x, and the step that it has if it is printed float32.

    The step is the greatest common divisor of the largest values. If they are all
    float32 values, it is at least the spacing of float32 there. The second result
    is the spacing if they match float32 values only as printed, and otherwise 0.

    >>> print(*estimate_quantization_steps(Column([105, 210, 330], 100)))
    0.15 0
    """
    numerators = nlargest(SAMPLE_SIZE, set(map(abs, x.numerators)))
    step = Decimal(gcd(*numerators)) / x.denominator
    largest = Decimal(numerators[0]) / x.denominator
    if largest > FLOAT32_MAX:  # array("f") may raise OverflowError.
        return step, Decimal(0)
    values = [k / x.denominator for k in numerators]
    pairs = list(zip(values, array("f", values)))
    if all(isclose(*pair, rel_tol=FLOAT32_TOLERANCE) for pair in pairs):
        return max(step, largest / FLOAT32_STEP_COUNT), Decimal(0)
    return step, _find_printed_float32(pairs) / FLOAT32_STEP_COUNT


def _find_printed_float32(pairs: list[tuple[float, float]]) -> Decimal:
    """Return the largest value that shows its column to be printed float32, or 0.

    pandas writes a float32 with the fewest digits that identify it. So in each of
    the `pairs` of a value and its nearest float32, the two must agree to the value's
    last digit. A short value such as 5e7 always agrees, and is no evidence.
    """
    long_values = []
    for value, nearest_float32 in pairs:
        printed = Decimal(repr(value)).normalize()
        digit_count = len(printed.as_tuple().digits)
        if float(f"{nearest_float32:.{digit_count}g}") != value:
            return Decimal(0)
        if digit_count >= MIN_FLOAT32_DIGITS:
            long_values.append(printed)
    return max(long_values) if len(long_values) >= MIN_LONG_COUNT else Decimal(0)
