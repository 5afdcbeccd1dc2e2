"""Convert floats to the rational numbers that they stand for, such as 0.1 to 1/10."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, frexp

Scalar = int | float | Fraction | Decimal
ScaledIntegers = tuple[Sequence[int], int]  # Numerators, and their common denominator.

SIGNIFICAND_BITS = 53
FLOAT_DIGITS = 15  # Any decimal of this many digits survives a round trip via float.

# The entries of a matrix have stricter limits. At 15 digits, a computed entry is often
# read as a decimal while its double is not, which makes a singular matrix invertible.
MAX_ENTRY_DIGITS = 12
MAX_ENTRY_INTEGER = 1e14  # Above this, too many rounded floats are integers.
MAX_DENOMINATOR = 1000
QUOTIENT_TOLERANCE = 1e-15  # Relative: the rounding error of a few operations.
MAX_QUOTIENT = 1e6  # Above this, too many floats are near a quotient by chance.


def to_fraction(number: Scalar) -> Fraction:
    """Return `number` as a Fraction, reading a float as a short decimal if possible.

    >>> print(to_fraction(0.1), to_fraction(2**-30))
    1/10 1/1073741824
    """
    if type(number) is Fraction:
        return number
    fixed_point = isinstance(number, float) and to_fixed_point([number])
    if not fixed_point:
        return Fraction(number)
    [numerator], denominator = fixed_point
    return Fraction(numerator, denominator)


class EntryReader:
    """Converts the entries of one linear system, and records what floats it read."""

    has_floats = False
    has_rounding_error = False  # True once a float is read at its binary value.

    def rationalize_entry(self, number: Scalar) -> Fraction:
        """Return `number` as an integer, a short decimal or a quotient, if it is one.

        Any other float is taken to have been rounded, and keeps its binary value.

        >>> print(*map(EntryReader().rationalize_entry, [0.1, 1 / 3, 1 - 0.7]))
        1/10 1/3 3/10
        """
        if not isinstance(number, float):
            return Fraction(number)
        self.has_floats = True
        if number.is_integer() and abs(number) < MAX_ENTRY_INTEGER:
            return Fraction(int(number))  # This is faster than Fraction(number).
        text = f"{number:.{MAX_ENTRY_DIGITS}g}"
        if float(text) == number:
            return Fraction(Decimal(text))
        binary_value = Fraction(number)
        quotient = binary_value.limit_denominator(MAX_DENOMINATOR)
        is_close = abs(float(quotient) - number) <= QUOTIENT_TOLERANCE * abs(number)
        if is_close and abs(number) < MAX_QUOTIENT:
            return quotient
        self.has_rounding_error = True
        return binary_value


def to_fixed_point(values: Sequence[float]) -> ScaledIntegers | None:
    """Return `values` as integers over a power of ten, or None if over 15 digits.

    >>> to_fixed_point([0.1, 0.25, 3])
    ([10, 25, 300], 100)
    """
    decimal_places, first_mismatch = 0, next(iter(values), 0)
    while abs(first_mismatch) < (limit := float(f"1e{FLOAT_DIGITS - decimal_places}")):
        numerators = _scale_until_mismatch(values, decimal_places, limit)
        if len(numerators) == len(values):
            return numerators, 10**decimal_places
        # Retry with the decimal places of the mismatch. Adding 0 converts True to 1.
        first_mismatch = values[len(numerators)] + 0
        exponent = Decimal(str(first_mismatch)).as_tuple().exponent
        decimal_places = max(decimal_places + 1, -int(exponent))
    return None


def _scale_until_mismatch(
    values: Sequence[float], decimal_places: int, limit: float
) -> list[int]:
    """Return each of `values` times 10**decimal_places, as an integer.

    Stop at the first value that reaches `limit` or needs more decimal places.
    """
    scale = 10**decimal_places
    # Multiply by two factors, since `scale` may overflow a float.
    power_of_2, power_of_5 = 2.0**decimal_places, float(5**decimal_places)
    numerators = []
    for value in values:
        if abs(value) >= limit:
            break
        numerator = floor(value * power_of_2 * power_of_5 + 0.5)
        if numerator / scale != value:
            break
        numerators.append(numerator)
    return numerators


def to_binary_fixed_point(values: Sequence[float]) -> ScaledIntegers | None:
    """Return `values` as integers over a power of two, or None if scaling overflows."""
    min_magnitude = min(filter(None, map(abs, values)))
    try:
        _, exponent = frexp(min_magnitude)
        # This scale makes an integer of the smallest value, and so of all of them.
        scale = 2 ** max(0, SIGNIFICAND_BITS - exponent)
        return [floor(value * scale) for value in values], scale
    except OverflowError:
        return None
