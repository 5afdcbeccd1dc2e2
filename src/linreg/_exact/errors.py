"""Build the TypeError for an invalid value, with a hint for its type."""

import re
import reprlib
from collections.abc import Iterable, Mapping
from numbers import Number

# Hints for wrapper types, whose items would be wrong or unreadable. Each type is
# detected by a method. An attribute such as `magnitude` would also match a field of
# the caller's named tuples.
UNWRAP_HINTS = {
    "to_value": "Take its .value, in one unit throughout.",  # astropy, unyt
    "to_base_units": "Take its .magnitude, in one unit throughout.",  # pint
    "toarray": "Call its .toarray().",  # sparse matrices
    "collect_async": "Call its .collect().",  # polars' lazy tables
    "assign_coords": (  # xarray
        "Take a DataArray's .values. For a Dataset d, "
        "zip(d['p'].values, d['q'].values) converts its variables to rows."
    ),
}
# Types of other libraries are matched by name, since none of those is imported.
MISSING_TYPE_PATTERN = "NoneType|NAType|NaTType|Masked"
DATE_TYPE_PATTERN = "(?i)date|time|period"

MAX_REPR_LENGTH = 25  # A value with a longer repr is described by its type.
MISSING_VALUE_HINT = "Replace it with a number, or drop its row from the data."


def make_number_error(value: object, location: str) -> TypeError:
    """Return the error for a `value` at `location` that is not a supported number."""
    type_name = type(value).__name__
    if re.match(MISSING_TYPE_PATTERN, type_name):
        hint = MISSING_VALUE_HINT
    elif isinstance(value, str | bytes):
        hint = (
            "Convert a numeral with float(). For categories, give each but one "
            "its own column of 0s and 1s."
        )
    elif re.match(DATE_TYPE_PATTERN, type_name):
        hint = "Convert it to a number, such as the days since the first date."
    elif isinstance(value, Iterable):
        hint = "Replace it with a single number."
    else:
        hint = (
            "Convert it to a real number. Some types convert with float(), "
            "and others hold the number in an attribute, such as .value."
        )
    return _make_type_error(value, location, "a plain number", hint)


def make_list_error(value: object, location: str) -> TypeError:
    """Return the error for a `value` at `location` that should be a list or a row."""
    if isinstance(value, Mapping):
        hint = (
            "Take its values by key: [d['p'], d['q']] is one row, and "
            "zip(d['p'], d['q']) converts columns to rows."
        )
    elif isinstance(value, Number | str):
        hint = f"Pass even a single value in a list: [{reprlib.repr(value)}]."
    else:
        hint = "Pass the values in order, in a list, a tuple or an array."
    return _make_type_error(value, location, "a list", hint)


def make_step_error(value: object, location: str, expected: str) -> TypeError:
    """Return the error for a row or an entry that the steps of `gauss` cannot take."""
    hint = (
        "Steps take lists of ints or Fractions, with no numpy type inside. Set "
        "rows = [[Fraction(str(v)) for v in r] for r in rows], or use gauss.solve."
    )
    return _make_type_error(value, location, expected, hint)


def get_unwrap_hint(value: object) -> str:
    """Return the hint for `value` if it is of a wrapper type, and otherwise ""."""
    for method_name, hint in UNWRAP_HINTS.items():
        if hasattr(type(value), method_name):
            return hint
    return ""


def _make_type_error(
    value: object, location: str, expected: str, hint: str
) -> TypeError:
    """Return the error for `value`. A wrapper type's own hint replaces `hint`."""
    type_name, text = type(value).__name__, reprlib.repr(value)
    if len(text) > MAX_REPR_LENGTH:
        actual = f"of type {type_name}"
    elif value is None or type_name in text:
        actual = text
    else:
        actual = f"the {type_name} {text}"
    hint = get_unwrap_hint(value) or hint
    return TypeError(f"{location} is {actual}, not {expected}. {hint}")
