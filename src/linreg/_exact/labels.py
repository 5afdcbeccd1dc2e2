"""Check that column labels and row indexes agree. They are never used to reorder."""

import re
import reprlib
from collections.abc import Sequence
from itertools import count, pairwise, zip_longest
from typing import Any

Labels = Sequence[object]  # One for each column, None where unknown; or empty.

# pandas gives such a name to a field whose label is not a valid identifier.
POSITIONAL_FIELD = re.compile(r"_\d+")


def has_index(value: object) -> bool:
    """Return whether `value` is a pandas Series or DataFrame."""
    return hasattr(type(value), "sort_index")


def has_known_label(labels: Labels) -> bool:
    """Return whether any of `labels` is not None."""
    return any(label is not None for label in labels)


def get_field_names(row: Any, m: int) -> Labels:
    """Return the names of the m cells of `row`, or [] unless it has m names."""
    names: Labels
    if has_index(row):  # The default index of pandas, 0, 1, 2, ..., holds no names.
        names = [] if all(map(_is_same_label, row.index, count())) else list(row.index)
    elif hasattr(row, "_fields"):  # A named tuple
        names = [None if POSITIONAL_FIELD.fullmatch(u) else u for u in row._fields]
    elif hasattr(type(row), "keys"):  # A row of sqlite3 or astropy
        names = list(row.keys())
    else:  # A numpy record, or a row without names
        names = list(getattr(getattr(row, "dtype", None), "names", None) or ())
    # A database row may omit an unnamed expression, or merge duplicate names.
    return names if len(names) == m else []


def require_same_labels(name: str, actual: Labels, expected: Labels, hint: str) -> None:
    """Raise ValueError if `actual` and `expected` differ where both are known."""
    if not (has_known_label(actual) and has_known_label(expected)):
        return
    for j, (p, q) in enumerate(zip_longest(actual, expected, fillvalue="")):
        if p is not None and q is not None and not _is_same_label(p, q):
            raise ValueError(
                f"{name} has the columns {reprlib.repr(actual)} where "
                f"{reprlib.repr(expected)} are expected, so column {j} differs. {hint}"
            )


def require_same_index(arguments: dict[str, Any]) -> None:
    """Raise ValueError if two of `arguments` have row indexes, and those differ."""
    indexes = [(name, u.index) for name, u in arguments.items() if has_index(u)]
    for (first, p), (second, q) in pairwise(indexes):
        if not (p.equals(q) or _to_object_index(p).equals(_to_object_index(q))):
            raise ValueError(
                f"the indexes of {first} and {second} differ. Drop or sort rows in the "
                "whole table, then take both from it. If the rows already belong "
                f"together, {second}.set_axis({first}.index) matches them by position."
            )


def _is_same_label(p: object, q: object) -> bool:
    # Use a set, since pandas' NA has no truth value, and repr, since NaN != NaN.
    return len({p, q}) == 1 or repr(p) == repr(q)


def _to_object_index(index: Any) -> Any:
    """Return `index` in a form that compares equal across dtypes and time zones."""
    return index.to_flat_index().astype(object)
