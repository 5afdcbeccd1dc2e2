"""Extract the cells of lists, arrays and tables, without importing their libraries."""

from collections.abc import Iterator, Mapping, MappingView, Sequence, Set, Sized
from itertools import islice, zip_longest
from math import prod
from operator import length_hint
from typing import Any, NamedTuple

from linreg._exact.errors import get_unwrap_hint, make_list_error
from linreg._exact.labels import (
    get_field_names,
    has_index,
    has_known_label,
    require_same_labels,
)

BUILTIN_SEQUENCES = list, tuple, range  # These need no validation and no copy.
NUMERIC_KINDS = {"b", "i", "u", "f", None}  # numpy's bool, int and float, or no dtype.
CATEGORY_TYPES = {"CategoricalDtype", "DictionaryType"}  # Of pandas and of pyarrow.

TRANSPOSE_HINT = (
    "If its columns are the points, transpose it, as zip(*{}) does for lists."
)
ROW_NAMES_HINT = (
    "Give every row the same names, or pass list(row) to match by position."
)


class Argument(NamedTuple):
    """An argument of a public function, and the most columns that it may have."""

    name: str
    value: Any
    max_column_count: int = 1


class RawColumn(NamedTuple):
    """The unvalidated cells of one column, and their location in an argument.

    >>> raw = RawColumn([5, 6], "X", row_indexes=[0, 7], column_index=1, label="area")
    >>> print(raw.format_location(1), "is in", raw.format_name())
    X[7][1] (column 'area') is in column 'area' of X
    """

    cells: Sequence[Any]
    argument_name: str
    row_indexes: Sequence[int | None]  # In the argument. [None] for a scalar.
    column_index: int | None = None  # None for a flat list.
    label: object = None

    def format_name(self) -> str:
        """Return the name of the column, for an error message."""
        key = self.column_index if self.label is None else self.label
        if key is None:
            return self.argument_name
        return f"column {key!r} of {self.argument_name}"

    def format_location(self, i: int) -> str:
        """Return the location of cells[i], for an error message."""
        subscripts = [
            f"[{k}]" for k in (self.row_indexes[i], self.column_index) if k is not None
        ]
        suffix = "" if self.label is None else f" (column {self.label!r})"
        return self.argument_name + "".join(subscripts) + suffix

    def select_rows(self, indexes: Sequence[int]) -> "RawColumn":
        """Return the cells at `indexes`, which remain their indexes in messages."""
        cells = [self.cells[i] for i in indexes]
        return self._replace(cells=cells, row_indexes=indexes)


def split_columns(argument: Argument, max_length: int | None = None) -> list[RawColumn]:
    """Return the columns of `argument`: a table, a list of rows or a flat list.

    An iterator may be infinite, so it is truncated after `max_length` rows.

    >>> [u.cells for u in split_columns(Argument("X", [[1, 2], [3, 4]], 2))]
    [[1, 3], [2, 4]]
    """
    name, container, _ = argument
    shape = getattr(container, "shape", ())
    # Check the shape first, since converting a large array could exhaust the memory.
    if isinstance(shape, tuple) and any(shape):
        _require_column_count(argument, prod(shape[1:]))
    if _is_table(container):
        return _split_table(container, name)
    values = unwrap_array(container)
    items = _iterate_items(values, name, max_length)
    head = list(islice(items, 1))
    if any(map(is_collection, head)):
        return _split_rows(argument, head[0], items)

    cells = values if type(values) in BUILTIN_SEQUENCES else [*head, *items]
    label = getattr(container, "name", None)  # A named Series is a one-column table.
    if str(label) == "":  # An unnamed Series of polars.
        label = None
    raw_column = RawColumn(cells, name, range(len(cells)), label=label)
    _reject_categorical(container, raw_column)
    return [raw_column]


def to_sequence(values: Any, name: str, max_length: int | None = None) -> Sequence[Any]:
    """Return the items of an ordered collection. A built-in one is not copied."""
    values = unwrap_array(values)
    return (
        values
        if type(values) in BUILTIN_SEQUENCES
        else list(_iterate_items(values, name, max_length))
    )


def require_length(
    argument: Argument, actual: int, expected: int, reason: str, unit: str = "value"
) -> None:
    """Raise ValueError unless the `actual` length of `argument` is as `expected`.

    `reason` completes the message, as in "A has 2 rows". `unit` names the items of
    a one-column argument.
    """
    if actual == expected:
        return
    name, container, max_column_count = argument
    length: int | str = actual
    if actual > expected:  # `actual` may be the length after truncation.
        length = len(container) if isinstance(container, Sized) else "too many"
    unit = unit if max_column_count == 1 else "row"
    raise ValueError(f"{name} has {length} {unit}(s) where {reason}")


def is_collection(value: Any) -> bool:
    """Return whether `value` is iterable, and not a string."""
    try:
        iter(value)  # A numpy record passes this, though it is not an Iterable.
    except TypeError:
        return False
    return not isinstance(value, str | bytes | bytearray)


def unwrap_array(value: Any) -> Any:
    """Convert a numeric array or array scalar to built-in lists and numbers.

    Any other `value` is returned unchanged.
    """
    convert = getattr(type(value), "tolist", getattr(type(value), "to_pylist", None))
    # Converting would change dates to integers, and drop units and masks.
    if not convert or get_dtype_kind(value) not in NUMERIC_KINDS or _is_opaque(value):
        return value
    mask: Any = getattr(value, "mask", None)
    return value if get_dtype_kind(mask) == "b" and mask.any() else convert(value)


def get_dtype_kind(value: object) -> str | None:
    """Return numpy's character code for the dtype of `value`, or None."""
    return getattr(getattr(value, "dtype", None), "kind", None)


def _is_table(value: object) -> bool:
    # An astropy Table has `columns` but no `shape`, and is read by rows.
    return hasattr(type(value), "columns") and hasattr(type(value), "shape")


def _is_opaque(value: object) -> bool:
    """Return whether iterating `value` would yield anything but its plain values."""
    return _is_table(value) or bool(get_unwrap_hint(value))


def _iterate_items(values: Any, name: str, max_length: int | None) -> Iterator[Any]:
    """Iterate over `values`, or raise TypeError if it is not an ordered collection."""
    # This includes a named tuple, whatever its fields are called.
    if isinstance(values, BUILTIN_SEQUENCES):
        return islice(values, max_length)
    is_keyed = isinstance(values, Mapping | Set) and not isinstance(values, MappingView)
    if is_keyed or _is_opaque(values) or not is_collection(values):
        raise make_list_error(values, name)
    return islice(values, max_length)


def _split_table(table: Any, name: str) -> list[RawColumn]:
    """Return the columns of a `table` of pyarrow, pandas or polars."""
    if hasattr(type(table), "column_names"):  # pyarrow
        pairs = zip(table.column_names, table.columns)
    elif has_index(table):  # pandas
        pairs = table.items()
    elif hasattr(type(table), "get_columns"):  # polars
        pairs = zip(table.columns, table.get_columns())
    else:  # Iterating any other might yield its rows, its columns or its labels.
        raise make_list_error(table, name)
    raw_columns = []
    for j, (label, column) in enumerate(pairs):
        raw = RawColumn(to_sequence(column, name), name, range(len(column)), j, label)
        _reject_categorical(column, raw)
        raw_columns.append(raw)
    # A table that was built from no records has no columns.
    return raw_columns or [RawColumn([], name, [])]


def _split_rows(
    argument: Argument, first_row: object, other_rows: Iterator[Any]
) -> list[RawColumn]:
    """Transpose the rows of `argument`, which must agree in length and in labels."""
    name = argument.name
    _require_column_count(argument, length_hint(first_row, 1))
    cells = list(to_sequence(first_row, f"{name}[0]", argument.max_column_count + 1))
    m = len(cells)
    _require_column_count(argument, m)
    labels = get_field_names(first_row, m)
    # A row like the first takes the fast path. The names of a list or a tuple depend
    # only on its type, but another sequence, such as a sqlite3.Row, has its own.
    is_builtin = isinstance(first_row, list | tuple)
    is_sequence = isinstance(first_row, Sequence)
    for i, row in enumerate(other_rows, 1):
        matches_first = type(row) is type(first_row)
        if matches_first and not is_builtin:
            matches_first = is_sequence and get_field_names(row, m) == labels
        if matches_first and len(row) == m:
            cells += row  # Copy now, since the iterator may reuse this list.
            continue
        location, row_labels = f"{name}[{i}]", get_field_names(row, m)
        require_same_labels(location, row_labels, labels, ROW_NAMES_HINT)
        if not has_known_label(labels):
            labels = row_labels
        values = to_sequence(row, location, m + 1)
        require_length(Argument(location, row), len(values), m, f"{name}[0] has {m}")
        cells += values
    row_indexes = range(len(cells) // m)
    return [
        RawColumn(cells[j::m], name, row_indexes, j, label)
        for j, label in zip_longest(range(m), labels)
    ]


def _require_column_count(argument: Argument, m: int) -> None:
    """Raise unless m is from 1 to the `max_column_count` of `argument`."""
    name, _, max_column_count = argument
    if m == 0:
        raise ValueError(f"{name} has no columns")
    if m <= max_column_count:
        return
    if max_column_count == 1:
        raise TypeError(
            f"{name} has {m} columns, not one. Pass a flat list, or one column at a "
            "time. A regression on several variables takes them in the X of fit(X, y)."
        )
    raise ValueError(
        f"{name} has more than the limit of {max_column_count} columns. "
        f"{TRANSPOSE_HINT.format(name)}"
    )


def _reject_categorical(column: object, raw_column: RawColumn) -> None:
    """Raise TypeError for a categorical `column`, which would be read as amounts."""
    dtype = getattr(column, "dtype" if hasattr(column, "dtype") else "type", None)
    dtype = getattr(dtype, "pyarrow_dtype", dtype)  # pandas can wrap pyarrow's types.
    if type(dtype).__name__ in CATEGORY_TYPES:
        raise TypeError(
            f"{raw_column.format_name()} has categories. In pandas, drop NA rows "
            "and use pd.get_dummies(pd.Series(column).astype('category').cat"
            ".remove_unused_categories(), drop_first=True), or .astype(float) for "
            "amounts."
        )
