"""Format numbers, sums and tables as text."""

import textwrap
from collections.abc import Iterable
from fractions import Fraction
from unicodedata import east_asian_width

from linreg._exact.floats import FLOAT_DIGITS
from linreg._exact.rounding import to_decimal, use_precision

LINE_WIDTH = 80
INDENT = " " * 8


def format_decimal(value: Fraction, digits: int) -> str:
    """Return `value` to `digits` significant digits, or a short decimal in full.

    >>> [format_decimal(Fraction(v), 3) for v in ("-2/3", "1234.5", "1e-7")]
    ['-0.667', '1234.5', '1e-7']
    """
    if 10**FLOAT_DIGITS % value.denominator == 0:
        digits = max(digits, FLOAT_DIGITS)
    with use_precision(digits):
        return format(to_decimal(value), "g")


def format_input_value(value: Fraction, is_exact: bool) -> str:
    """Return `value` as the caller wrote it. `is_exact` is that of its column.

    >>> [format_input_value(Fraction(v), False) for v in ("1/3", "68.5", 0.1 + 0.2)]
    ['1/3', '68.5', '0.30000000000000004']
    """
    # A terminating decimal has no more digits than its fraction has bits.
    with use_precision(value.numerator.bit_length() + value.denominator.bit_length()):
        number = to_decimal(value)
        if number != value:
            return str(value)
        if not is_exact and number == float(number):
            return str(float(number)).removesuffix(".0")
        return format(number, "g")


def format_operand(text: str) -> str:
    """Return `text`, in parentheses if it is negative, a fraction or a sum."""
    needs_parentheses = text.startswith("-") or "/" in text or " " in text
    return f"({text})" if needs_parentheses else text


def format_sum(coefficients: Iterable[str], factors: Iterable[str]) -> str:
    """Return the sum of `coefficients` times `factors`. A factor may be "".

    >>> format_sum(["-2", "-1/3", "5"], ["x1", "x2", ""])
    '-2 * x1 - 1/3 * x2 + 5'
    """
    terms = (
        f"{coefficient} * {format_operand(factor)}" if factor else coefficient
        for coefficient, factor in zip(coefficients, factors)
    )
    return " + ".join(terms).replace("+ -", "- ")


def wrap_lines(*lines: str) -> str:
    """Join `lines`, and wrap any that is longer than LINE_WIDTH at its spaces."""
    wrapper = textwrap.TextWrapper(
        LINE_WIDTH, subsequent_indent=INDENT, break_long_words=False
    )
    return "\n".join(map(wrapper.fill, lines))


def format_table(rows: Iterable[Iterable[str]]) -> str:
    """Return `rows` with the first column aligned left, and the others right."""
    columns = []
    for j, cells in enumerate(zip(*rows)):
        max_width = max(map(_measure_width, cells))
        pad = str.ljust if j == 0 else str.rjust
        columns.append([pad(c, max_width - _measure_width(c) + len(c)) for c in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns))


def _measure_width(text: str) -> int:
    """Return the display width of `text`. A Japanese character has a width of 2."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in text)
