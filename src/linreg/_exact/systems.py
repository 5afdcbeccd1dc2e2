"""Read and check the arguments of `gauss`: square matrices and right-hand sides."""

from fractions import Fraction

from linreg._exact.arguments import MAX_VARIABLES, Matrix, Vector
from linreg._exact.cells import is_builtin_fraction, read_fractions
from linreg._exact.containers import Argument, require_length, split_columns
from linreg._exact.errors import make_step_error
from linreg._exact.floats import EntryReader
from linreg._exact.labels import require_same_index

Rows = list[list[Fraction]]  # A matrix after validation, as a list of rows.

MAX_UNKNOWNS = MAX_VARIABLES + 1  # M has a column for the intercept too.


class ExactRows(list[list[Fraction]]):
    """The rows of `solve` and `inverse`, which `require_exact` can skip.

    They hold only Fractions, and are eliminated before any back substitution.
    """


def read_square(A: Matrix) -> tuple[Rows, EntryReader]:
    """Return the square matrix A in Fractions, and the reader that saw its floats."""
    reader = EntryReader()
    columns = split_columns(Argument("A", A, MAX_UNKNOWNS), MAX_UNKNOWNS + 1)
    row_count, column_count = len(columns[0].cells), len(columns)
    if row_count > column_count:  # row_count may be truncated, so it is not shown.
        raise ValueError(
            f"A must be square, but has more rows than its {column_count} column(s). "
            "For the least-squares solution, use fit(A, rhs, intercept=False)."
        )
    if row_count < column_count:
        raise ValueError(f"A must be square, not {row_count} by {column_count}")
    entries = [read_fractions(column, reader.rationalize_entry) for column in columns]
    return list(map(list, zip(*entries))), reader


def read_system(A: Matrix, rhs: Vector) -> tuple[Rows, list[Fraction], EntryReader]:
    """Return A and rhs in Fractions, and the reader that saw their floats."""
    require_same_index({"A": A, "rhs": rhs})
    rows, reader = read_square(A)
    n, argument = len(rows), Argument("rhs", rhs)
    [raw_column] = split_columns(argument, n + 1)
    require_length(argument, len(raw_column.cells), n, f"A has {n} row(s)")
    # An A without floats is exact, so the floats of its rhs go unrecorded.
    rhs_reader = reader if reader.has_floats else EntryReader()
    return rows, read_fractions(raw_column, rhs_reader.rationalize_entry), reader


def require_exact(rows: Rows, *, triangular: bool = False) -> None:
    """Raise TypeError unless `rows` are lists of Python's ints or Fractions.

    The steps of `gauss` work in place, so they cannot convert their argument. Floats
    would round, and numpy's integers would overflow. With `triangular`, also raise
    ValueError unless every entry below the diagonal is 0.
    """
    if isinstance(rows, ExactRows):
        return
    for i, row in enumerate(rows):
        if not isinstance(row, list):
            raise make_step_error(row, f"rows[{i}]", "a list")
        for j, entry in enumerate(row):
            if not (isinstance(entry, int) or is_builtin_fraction(entry)):
                raise make_step_error(
                    entry, f"rows[{i}][{j}]", "a plain int or Fraction"
                )
        if triangular and any(row[:i]):
            raise ValueError(
                f"rows is not upper triangular: rows[{i}] has a nonzero entry below "
                "the diagonal. Call gauss.eliminate(rows) first."
            )
