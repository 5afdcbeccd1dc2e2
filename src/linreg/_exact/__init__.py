"""Read a caller's numbers into exact columns, and round the results to floats.

Each module imports only from later ones: systems, arguments, cells, containers,
errors, labels, rounding, column, floats.
"""

from linreg._exact.arguments import (
    Matrix,
    Number,
    Vector,
    read_data,
    read_matrix,
    read_model,
    read_pair,
    read_problem,
    read_vector,
)
from linreg._exact.column import Column, dot
from linreg._exact.floats import EntryReader
from linreg._exact.rounding import to_float, to_floats
from linreg._exact.systems import (
    ExactRows,
    Rows,
    read_square,
    read_system,
    require_exact,
)

__all__ = [
    "Column",
    "EntryReader",
    "ExactRows",
    "Matrix",
    "Number",
    "Rows",
    "Vector",
    "dot",
    "read_data",
    "read_matrix",
    "read_model",
    "read_pair",
    "read_problem",
    "read_square",
    "read_system",
    "read_vector",
    "require_exact",
    "to_float",
    "to_floats",
]
