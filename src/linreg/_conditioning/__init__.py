"""Check that the data determine the coefficients, and solve large systems."""

from linreg._conditioning.coefficients import round_coefficients
from linreg._conditioning.collinearity import invert_moments, require_nonconstant
from linreg._conditioning.estimate import (
    MAX_EXACT_COEFFICIENTS,
    Inverse,
    solve_by_refinement,
)

__all__ = [
    "MAX_EXACT_COEFFICIENTS",
    "Inverse",
    "invert_moments",
    "require_nonconstant",
    "round_coefficients",
    "solve_by_refinement",
]
