"""Round exact results to floats, and to Decimals of a given precision."""

import decimal
from contextlib import AbstractContextManager
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from linreg._exact.column import Column

TRAPS = [decimal.DivisionByZero, decimal.InvalidOperation, decimal.Overflow]


def to_float(value: Fraction, name: str) -> float:
    """Return the float nearest to `value`, or raise OverflowError citing `name`."""
    try:
        return float(value) + 0.0  # Adding zero converts -0.0 to 0.0.
    except OverflowError:
        raise OverflowError(f"{name} overflows a float; rescale the data") from None


def to_floats(column: Column, name: str) -> list[float]:
    """Return the nearest floats to `column`, or raise OverflowError citing name[i]."""
    denominator = column.get_shifted_denominator()
    try:
        return [k / denominator + 0.0 for k in column.generate_shifted_numerators()]
    except OverflowError:  # The slow path finds the index for the message.
        return [to_float(value, f"{name}[{i}]") for i, value in enumerate(column)]


def to_decimal(value: Fraction | float) -> Decimal:
    """Return `value` rounded to the precision of the current Decimal context."""
    numerator, denominator = value.as_integer_ratio()
    return Decimal(numerator) / denominator


def use_precision(digits: int, traps: bool = True) -> AbstractContextManager[Context]:
    """Return a Decimal context with `digits` digits and the widest exponent range.

    It takes nothing from the caller's context. If `traps` is False, a division by
    zero gives infinity or NaN and does not raise.
    """
    return decimal.localcontext(_make_context(digits, traps))


@lru_cache
def _make_context(digits: int, traps: bool) -> Context:
    return Context(
        prec=digits,
        rounding=decimal.ROUND_HALF_EVEN,
        Emin=decimal.MIN_EMIN,
        Emax=decimal.MAX_EMAX,
        traps=TRAPS if traps else [],
    )
