"""Read the data and the coefficients that a regression function is given.

Each reader returns Columns unchanged, so that the article's functions can call one
another on them.
"""

import reprlib
import sys
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, compress
from operator import length_hint
from typing import Any, Protocol, SupportsFloat, TypeGuard

from linreg._exact.cells import (
    read_column,
    read_fractions,
    read_number,
    read_scaled_integers,
)
from linreg._exact.column import Column, Weights
from linreg._exact.containers import (
    TRANSPOSE_HINT,
    Argument,
    RawColumn,
    is_collection,
    require_length,
    split_columns,
    unwrap_array,
)
from linreg._exact.labels import (
    Labels,
    get_field_names,
    has_known_label,
    require_same_index,
    require_same_labels,
)

MAX_VARIABLES = 500


class Table(Protocol):
    """A table of pandas, polars or pyarrow."""

    @property
    def columns(self) -> Any: ...


Number = SupportsFloat | Fraction

# A Matrix has one row per point and any number of columns. A flat list is one column.
# The union includes Column, so that a type checker accepts `x, y = read_pair(x, y)`.
Matrix = Iterable[Iterable[Number]] | Iterable[Number] | Table | Column

# A Vector has exactly one column, as in [1, 2], [[1], [2]] or df[["y"]]. A type cannot
# express that count, so the two types are equal, and the readers check it at run time.
Vector = Matrix


class Slopes(list[float]):
    """A list of slopes, with the labels of the columns that they were fitted to.

    Pickles of fits refer to this class and to `_labels`, so both must keep their
    names and this module.
    """

    _labels: Labels = ()  # A list rebuilt from its items, as by asdict, has none.


def attach_labels(a: list[float], x: list[Column]) -> list[float]:
    """Return the slopes a, as Slopes if any of the columns x has a label."""
    labels = [column.label for column in x]
    if has_known_label(labels):
        a = Slopes(a)
        a._labels = labels
    return a


def read_vector(x: Vector) -> Column:
    """Return the variable x as a Column, with at least one point."""
    if isinstance(x, Column):
        return x
    [column] = _read_columns([Argument("x", x)], min_point_count=1)
    return column


def read_pair(
    x: Vector, y: Vector, weights: Vector | None = None, min_point_count: int = 1
) -> tuple[Column, Column]:
    """Return the variables x and y as Columns of equal length."""
    if not (isinstance(x, Column) and isinstance(y, Column)):
        x, y = _read_columns(
            [Argument("x", x), Argument("y", y)], min_point_count, weights
        )
    return x, y


def read_matrix(X: Matrix, min_point_count: int = 1) -> list[Column]:
    """Return a Column for each variable of X.

    >>> read_matrix([[1, 0.5], [3, 4]])
    [Column([1, 3]), Column([1/2, 4])]
    """
    if _is_column_list(X):
        return X
    return _read_columns([Argument("X", X, MAX_VARIABLES)], min_point_count)


def read_data(
    X: Matrix, y: Vector, weights: Vector | None = None, min_point_count: int = 1
) -> tuple[list[Column], Column]:
    """Return a Column for each variable of X, and one for y, all of equal length."""
    if _is_column_list(X) and isinstance(y, Column):
        return X, y
    arguments = [Argument("X", X, MAX_VARIABLES), Argument("y", y)]
    *x, y = _read_columns(arguments, min_point_count, weights)
    return x, y


def read_problem(
    X: Matrix, y: Vector, intercept: bool, weights: Vector | None = None
) -> tuple[list[Column], Column]:
    """Return X and y as Columns, with at least one point for each coefficient."""
    if not isinstance(unwrap_array(intercept), bool):
        raise TypeError(
            f"intercept must be True or False, not {reprlib.repr(intercept)}; for a "
            "known intercept, subtract it from y and pass intercept=False"
        )
    x, y = read_data(X, y, weights, min_point_count=0)
    _require_point_count(y, len(x) + 1 if intercept else len(x))
    return x, y


def read_model(
    a: Vector | Number, b: Number, x: list[Column], name: str = "a"
) -> tuple[list[Fraction], Fraction]:
    """Return the slopes a and the intercept b as Fractions.

    Raise ValueError unless a matches the columns x in length and in any labels. One
    slope may be a scalar. Error messages call the slopes `name`.
    """
    m, argument = len(x), Argument(name, a if is_collection(a) else [a])
    [slopes] = split_columns(argument, m + 1)
    slope_count = len(slopes.cells)
    actual = [column.label for column in x]
    expected = a._labels if isinstance(a, Slopes) else get_field_names(a, slope_count)
    if not x[0].is_flat:
        hint = "Pass the fit's columns in order, with any dummies of its categories."
        require_same_labels("X", actual, expected, hint)
    elif slope_count == 1:  # With more, a flat X is a row, and its name is no label.
        hint = "Pass the fit's own column, or a single point as [row]."
        require_same_labels("X", actual, expected, hint)
    if len(x[0]) == 0:  # An empty X is valid for any slopes.
        return [], Fraction(0)
    reason = (
        f"X has {m} column(s). X needs a column for each variable and a row for "
        "each point, so pass a single point as [row]."
    )
    require_length(argument, slope_count, m, reason, unit="slope")
    return read_fractions(slopes), read_number(b, "b")


def _is_column_list(X: Matrix) -> TypeGuard[list[Column]]:
    return type(X) is list and len(X) > 0 and isinstance(X[0], Column)


def _read_columns(
    arguments: list[Argument], min_point_count: int, weights: Vector | None = None
) -> list[Column]:
    """Return every column of `arguments`, without the points of weight zero."""
    if weights is None:
        columns = [read_column(raw) for raw in _align_columns(arguments)]
    else:
        *raw_columns, raw_weights = _align_columns(
            [*arguments, Argument("weights", weights)]
        )
        positive_weights, row_indexes = _read_weights(raw_weights)
        columns = [
            read_column(raw.select_rows(row_indexes), positive_weights)
            for raw in raw_columns
        ]
    _require_point_count(columns[0], min_point_count)
    return columns


def _align_columns(arguments: list[Argument]) -> list[RawColumn]:
    """Return the columns of `arguments`, whose lengths and indexes must agree."""
    require_same_index({u.name: u.value for u in arguments})
    # Read the shortest first, so that an infinite iterator can be truncated after it.
    shortest, *others = sorted(
        arguments, key=lambda u: length_hint(u.value, sys.maxsize)
    )
    raw_columns = split_columns(shortest)
    columns_by_name, n = {shortest.name: raw_columns}, len(raw_columns[0].cells)
    reason = f"{shortest.name} has {n}. Give one for each point."
    if len(raw_columns) > n > 0:
        reason = f"{shortest.name} has {n} row(s); it needs one row for each point. "
        reason += TRANSPOSE_HINT.format(shortest.name)
    for argument in others:
        columns_by_name[argument.name] = raw_columns = split_columns(argument, n + 1)
        require_length(argument, len(raw_columns[0].cells), n, reason)
    return list(chain.from_iterable(columns_by_name[u.name] for u in arguments))


def _read_weights(raw_column: RawColumn) -> tuple[Weights, list[int]]:
    """Return the positive weights in `raw_column`, and their row indexes."""
    (counts, denominator), _ = read_scaled_integers(raw_column)
    min_count = min(counts, default=0)
    if min_count < 0:
        location = raw_column.format_location(counts.index(min_count))
        raise ValueError(f"{location} is negative; use 0 or more")
    positive_weights = Weights(list(filter(None, counts)), denominator)
    return positive_weights, list(compress(range(len(counts)), counts))


def _require_point_count(column: Column, min_point_count: int) -> None:
    """Raise ValueError if `column` has fewer than `min_point_count` points."""
    if len(column) < min_point_count:
        qualifier = "with a weight above 0" if column.weights else "given"
        reason = ", one for each coefficient" if min_point_count > 1 else ""
        raise ValueError(
            f"too few points: {len(column)} {qualifier}, "
            f"{min_point_count} needed{reason}"
        )
