"""Validate cells, and convert them to integers over a common denominator."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite, isnan, lcm
from numbers import Integral, Rational, Real
from typing import Any, TypeGuard

from linreg._exact.column import Column, Weights
from linreg._exact.containers import RawColumn, get_dtype_kind, unwrap_array
from linreg._exact.errors import MISSING_VALUE_HINT, make_number_error
from linreg._exact.floats import (
    SIGNIFICAND_BITS,
    Scalar,
    ScaledIntegers,
    to_binary_fixed_point,
    to_fixed_point,
    to_fraction,
)

PRIMITIVE_TYPES = {bool, int, float}
EXACT_DENOMINATOR = 8  # Typed halves, quarters and eighths are taken to be exact.
MAX_EXACT_INTEGER = 2**SIGNIFICAND_BITS  # Above this, floats skip some integers.
MAX_BITS = 10_000
LIMIT_MESSAGE = (
    " exceeds the limit of 10,000 bits (3,000 digits); rescale it or use floats"
)


def read_column(raw_column: RawColumn, weights: Weights | None = None) -> Column:
    """Return `raw_column` as a Column of exact values.

    Its floats are read as decimals if `to_fixed_point` accepts all of them, and
    otherwise at their binary values.

    >>> read_column(RawColumn([0.1, 0.25, 3], "x", range(3)))
    Column([1/10, 1/4, 3])
    """
    (numerators, denominator), is_exact = read_scaled_integers(raw_column)
    column = Column(numerators, denominator, weights)
    column.is_exact, column.label = is_exact, raw_column.label
    column.is_flat = raw_column.column_index is None
    return column


def read_fractions(
    raw_column: RawColumn, convert: Callable[[Scalar], Fraction] = to_fraction
) -> list[Fraction]:
    """Apply `convert` to each cell separately, as for slopes or a matrix's entries."""
    cells = raw_column.cells
    if PRIMITIVE_TYPES.issuperset(map(type, cells)) and _are_all_finite(cells):
        return list(map(convert, cells))
    # A Fraction may be an earlier result of linreg, so MAX_BITS does not apply.
    return [
        cell if is_builtin_fraction(cell) else convert(_validate_cell(raw_column, i))
        for i, cell in enumerate(cells)
    ]


def read_number(value: object, name: str) -> Fraction:
    """Return the scalar argument `value` as a Fraction. Errors call it `name`."""
    [number] = read_fractions(RawColumn([value], name, row_indexes=[None]))
    return number


def read_scaled_integers(raw_column: RawColumn) -> tuple[ScaledIntegers, bool]:
    """Return the cells over a common denominator, and whether all of them are exact."""
    cells = raw_column.cells
    types = set(map(type, cells))
    if not (types <= PRIMITIVE_TYPES and _are_all_finite(cells)):
        cells = [_validate_cell(raw_column, i) for i in range(len(cells))]
        types = set(map(type, cells))
    if types <= {bool, int}:
        return (cells, 1), True
    if types <= PRIMITIVE_TYPES:
        if scaled := to_fixed_point(cells):
            _, denominator = scaled
            is_exact = denominator == 1 or all(
                v * EXACT_DENOMINATOR % 1 == 0 for v in cells
            )
            return scaled, is_exact
        if scaled := to_binary_fixed_point(cells):
            return scaled, all(map(_is_exact, cells))
    elif to_fixed_point([v for v in cells if type(v) in PRIMITIVE_TYPES]):
        cells = [Decimal(repr(v)) if type(v) is float else v for v in cells]
    return _to_common_denominator(cells, raw_column), all(map(_is_exact, cells))


def is_builtin_fraction(v: object) -> TypeGuard[Fraction]:
    """Return whether v is a Fraction of ints. One of numpy integers would overflow."""
    return type(v) is Fraction and type(v.numerator) is type(v.denominator) is int


def _are_all_finite(cells: Sequence[float]) -> bool:
    try:  # A NaN or an infinity propagates to the sum, and a huge int overflows it.
        return isfinite(sum(cells, 0.0))
    except OverflowError:
        return False


def _validate_cell(raw_column: RawColumn, i: int) -> Scalar:
    """Return cell i as a built-in number. Raise unless it is finite and in range."""
    number = _to_builtin(raw_column.cells[i])
    if number is None:
        raise make_number_error(raw_column.cells[i], raw_column.format_location(i))
    if isinstance(number, Decimal) and not number.is_zero():
        # A Decimal such as 1e999999999 must be rejected before it is expanded. This
        # bound is loose, since it compares digits with bits. The exact one follows.
        digit_count = len(str(number)) + abs(number.adjusted())
        if digit_count > MAX_BITS:
            raise ValueError(raw_column.format_location(i) + LIMIT_MESSAGE)
    try:
        p, q = number.as_integer_ratio()
    except (ValueError, OverflowError) as error:
        cause = "NaN" if isinstance(error, ValueError) else "infinite"
        raise ValueError(
            f"{raw_column.format_location(i)} is {cause}. {MISSING_VALUE_HINT}"
        ) from None
    if max(abs(p), q).bit_length() > MAX_BITS:
        raise ValueError(raw_column.format_location(i) + LIMIT_MESSAGE)
    return number


def _to_builtin(cell: Any) -> Scalar | None:
    """Return any library's real number as a built-in one, and None for other types."""
    if isinstance(cell, float):
        return float(cell)
    if type(cell) is int or isinstance(cell, Decimal) or is_builtin_fraction(cell):
        return cell
    if isinstance(cell, Integral):  # numpy registers timedelta64, kind "m", as one.
        return None if get_dtype_kind(cell) == "m" else int(cell)
    cell = unwrap_array(cell)
    if isinstance(cell, int):  # For example, from a numpy bool.
        return int(cell)
    if isinstance(cell, Rational):
        return Fraction(int(cell.numerator), int(cell.denominator))
    if isinstance(cell, Real) and hasattr(cell, "as_integer_ratio"):
        # A long double may have more bits than a float.
        is_representable = cell == float(cell) or isnan(cell)
        return float(cell) if is_representable else Fraction(*cell.as_integer_ratio())
    return None


def _to_common_denominator(
    values: Sequence[Scalar], raw_column: RawColumn
) -> ScaledIntegers:
    """Return `values` over their least common denominator, up to MAX_BITS."""
    ratios = [v.as_integer_ratio() for v in values]
    common_denominator = 1
    for denominator in {q for _, q in ratios}:
        common_denominator = lcm(common_denominator, denominator)
        if common_denominator.bit_length() > MAX_BITS:
            raise ValueError(
                f"the common denominator of {raw_column.format_name()}{LIMIT_MESSAGE}"
            )
    return [p * (common_denominator // q) for p, q in ratios], common_denominator


def _is_exact(value: Scalar) -> bool:
    """Return whether `value` is taken to have no rounding error."""
    if isinstance(value, float):
        return value.is_integer() and abs(value) <= MAX_EXACT_INTEGER
    if isinstance(value, Decimal):
        _, denominator = value.as_integer_ratio()
        return EXACT_DENOMINATOR % denominator == 0
    return True
