"""Invert the moment matrix M, or report the columns that make it singular."""

from fractions import Fraction

from linreg._conditioning.estimate import (
    BITS_PER_DIGIT,
    MAX_EXACT_COEFFICIENTS,
    Inverse,
)
from linreg._conditioning.relations import DependenceSearch, compute_vif_threshold
from linreg._conditioning.residue import find_residue_column
from linreg._exact.column import Column
from linreg._exact.rounding import use_precision
from linreg.moments import moment_matrix

# Each limit is log10 of the largest variance inflation factor (VIF) that an Inverse
# resolves.
INITIAL_LOG10_VIF_LIMIT = 20  # Enough for nearly all data.
FLOAT_LOG10_VIF_LIMIT = 60  # Far above the VIF of any valid column of floats.
LIMIT_GROWTH_FACTOR = 10


class CollinearityError(ValueError):
    """Some columns of X are constant or linearly dependent, so the fit is not unique.

    `columns` is one minimal set of such columns, as a sorted tuple of indexes from 0.

    >>> from linreg import CollinearityError, fit
    >>> try:  # Column 2 is twice column 0.
    ...     fit([[1, 7, 2], [2, 1, 4], [3, 8, 6], [4, 2, 8]], [1, 2, 3, 5])
    ... except CollinearityError as error:
    ...     print(error.columns)
    (0, 2)
    """

    def __init__(self, message: str, columns: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


def require_nonconstant(x: Column) -> None:
    """Raise CollinearityError if `invert_moments` does for the single column x."""
    invert_moments(moment_matrix([x]), [x])


def invert_moments(M: list[list[Fraction]], x: list[Column]) -> Inverse:
    """Return an estimate of M^-1, where M is the moment matrix of the columns x.

    Raise CollinearityError if the columns are linearly dependent, exactly or up to
    their rounding error, or if a tiny one looks like (p + q) - p - q, or like
    sin(pi t) among seasonal harmonics. Other columns of rounding error pass, and so
    can a dependence that coarse rounding hides.
    """
    inverse = _invert_if_independent(M, x)
    j = find_residue_column(x, inverse.squares)
    if j is not None:
        raise CollinearityError(
            f"{_format_columns(x, [j])} is zero up to rounding error. Drop it, or "
            "rescale it to values near 1 if it is real data.",
            (j,),
        )
    return inverse


def _invert_if_independent(M: list[list[Fraction]], x: list[Column]) -> Inverse:
    """Return an estimate of M^-1, or raise CollinearityError if x is dependent."""
    inverse = Inverse(M, INITIAL_LOG10_VIF_LIMIT)
    if inverse.max_uncentred_vif < compute_vif_threshold(len(x)):
        return inverse
    if inverse.max_uncentred_vif > 10**INITIAL_LOG10_VIF_LIMIT:
        # The bound can be thousands of digits, so raise the precision in stages.
        bound = _compute_log10_vif_bound(x)
        while (
            inverse.max_uncentred_vif > 10**inverse.log10_vif_limit
            and inverse.log10_vif_limit < bound
        ):
            inverse = Inverse(
                M, min(LIMIT_GROWTH_FACTOR * inverse.log10_vif_limit, bound)
            )
    if x[0].weights:
        # A few points of large weight always lie in a plane, so test equal weights.
        unweighted, size = [column.drop_weights() for column in x], len(M)
        _invert_if_independent(
            [row[:size] for row in moment_matrix(unweighted)[:size]], unweighted
        )
        return inverse
    with use_precision(inverse.digits):
        search = DependenceSearch(inverse, x)
        dependent_columns = (
            search.find_within_float_error() or search.find_within_quantization_error()
        )
    if dependent_columns:
        raise _make_dependence_error(x, dependent_columns)
    return inverse


def _compute_log10_vif_bound(x: list[Column]) -> int:
    """Return a bound on log10 of the VIF of any 12 independent exact columns of x.

    Their numerators have a Gram determinant of at least 1, so a VIF is at most the
    product of their sums of squares. Weights multiply that by their total at most.
    """
    square_sums = sorted(sum(k * k for k in u.numerators) for u in x if u.is_exact)
    bit_count = sum(
        k.bit_length() for k in [*square_sums[-MAX_EXACT_COEFFICIENTS:], x[0].n]
    )
    return FLOAT_LOG10_VIF_LIMIT + bit_count // BITS_PER_DIGIT


def _make_dependence_error(
    x: list[Column], dependent_columns: list[int]
) -> CollinearityError:
    """Return the error for `dependent_columns`, where index len(x) is the intercept."""
    columns = sorted(j for j in dependent_columns if j < len(x))
    includes_intercept = len(x) in dependent_columns
    subject = _format_columns(x, columns)
    if len(columns) > 1:
        others = "the other" if len(columns) == 2 else "the others"
        if includes_intercept:
            others += " and the intercept"
        message = f"{subject} are collinear: one follows from {others}; drop one."
    elif includes_intercept:
        message = (
            f"{subject} is constant, so it has no slope. Use only columns that "
            "vary; the fit adds the intercept itself."
        )
    else:
        message = f"{subject} is all zeros, so it has no slope. Drop it."
    if any(not x[j].is_exact and len(set(x[j].numerators)) > 1 for j in columns):
        message += (
            " That holds at least up to rounding error. If the differences are real, "
            "subtract an offset, such as its mean, from each factor of any power or "
            "product, or take Fraction(str(v)) of each value before any arithmetic."
        )
    return CollinearityError(message, tuple(columns))


def _format_columns(x: list[Column], indexes: list[int]) -> str:
    """Return a name for the columns of x at `indexes`, as in "columns 0 and 2 of X"."""
    *names, last_name = (
        str(j) if x[j].label is None else f"{j} ({x[j].label!r})" for j in indexes
    )
    if names:
        return f"columns {', '.join(names)} and {last_name} of X"
    return "x" if x[0].is_flat else f"column {last_name} of X"
