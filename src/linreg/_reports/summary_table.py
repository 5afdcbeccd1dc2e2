"""Format a `Summary` as two tables, with a note on each statistic that is None."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from linreg._exact.floats import FLOAT_DIGITS
from linreg._exact.rounding import use_precision
from linreg._reports.formatting import format_table

if TYPE_CHECKING:
    from linreg._reports.inference import Basis, Summary

DEFAULT_DIGITS = 6
TEST_DIGITS = 4  # For t and p.
GUARD_DIGITS = 4  # Between the residuals and a printed coefficient's rounding error.
MIN_P_VALUE = 1e-300  # Slightly below this, floats lose precision and underflow.


def format_summary(result: Summary, basis: Basis) -> str:
    """Return the printed form of `result`, whose private state is `basis`."""
    percent = _format_number(float(100 * basis.level), FLOAT_DIGITS)
    digits = _count_coefficient_digits(basis, result.dof)
    rows = [["term", "coefficient", "stderr", "t", "p", f"{percent}% low", "high"]]
    for name, coefficient, stderr, t, p, low, high in result.terms:
        bound_digits = min(_count_distinguishing_digits(low, high), FLOAT_DIGITS)
        rows.append(
            [
                name,
                _format_number(coefficient, digits) if digits else str(coefficient),
                _format_number(stderr),
                _format_number(t, TEST_DIGITS),
                _format_p_value(p),
                _format_number(low, bound_digits),
                _format_number(high, bound_digits),
            ]
        )
    statistics = [
        ["points", str(result.n)],
        ["degrees of freedom", str(result.dof)],
        ["residual SD", _format_number(result.residual_sd)],
        ["R-squared", _format_r_squared(result.r_squared)],
        ["adjusted R-squared", _format_r_squared(result.adjusted_r_squared)],
        ["F", _format_number(result.f)],
        ["p of F", _format_p_value(result.f_p)],
    ]
    notes = _generate_notes(result, basis.is_weighted)
    return "\n\n".join([format_table(rows), format_table(statistics), *notes])


def _count_coefficient_digits(basis: Basis, dof: int) -> int | None:
    """Return the digits that printed coefficients need to predict, or None for all.

    A relative error in a coefficient changes the predictions by that fraction of its
    term.
    """
    with use_precision(DEFAULT_DIGITS, traps=False):
        pairs = zip(basis.solution, basis.inverse.squares)
        largest_term = max(abs(c) * mean_square.sqrt() for c, mean_square in pairs)
        rms_residual = (basis.variance_of_mean * dof).sqrt()
        digits = GUARD_DIGITS + (largest_term / rms_residual).log10()
        # If the residuals are 0, digits is infinite or NaN, and fails this test.
        return ceil(digits.max(DEFAULT_DIGITS)) if digits <= FLOAT_DIGITS else None


def _generate_notes(result: Summary, is_weighted: bool) -> Iterator[str]:
    """Yield the notes under the tables: the kind of fit, and why a value is None."""
    if len(result.terms) == len(result.a):
        yield "No intercept: b is fixed at 0, and R-squared and F are uncentred."
    if is_weighted:
        yield "Weighted: the errors are scaled to the scatter, not to known sigmas."
    if result.r_squared is None:
        yield "R-squared is undefined: y is constant, up to any rounding."
    if result.dof == 0:
        yield "The errors are undefined: no degrees of freedom are left."
        return

    defined_values = [result.residual_sd]
    for term in result.terms:
        defined_values += [term.stderr, term.low, term.high]
    if result.f_p is None:
        yield "t, p and F are undefined: the fit is perfect, up to any rounding."
    else:
        defined_values += [result.f, *(term.t for term in result.terms)]
    if None in defined_values:
        yield "A figure that overflows is None: it is too large for a float."


def _format_number(value: float | None, digits: int = DEFAULT_DIGITS) -> str:
    return "None" if value is None else f"{value:.{digits}g}"


def _format_p_value(p: float | None) -> str:
    if p is not None and p < MIN_P_VALUE:
        return f"<{MIN_P_VALUE}"
    return _format_number(p, TEST_DIGITS)


def _format_r_squared(value: float | None) -> str:
    return _format_number(value, _count_distinguishing_digits(value, 1))


def _count_distinguishing_digits(p: float | None, q: float | None) -> int:
    """Return enough significant digits for p and q to print differently.

    >>> [_count_distinguishing_digits(p, 1) for p in (0.5, 0.99999984)]
    [6, 8]
    """
    digits = DEFAULT_DIGITS
    if p is not None and q is not None and p != q:
        while abs(p - q) * 10 ** (digits - 1) < max(abs(p), abs(q)):
            digits += 1
    return digits
