"""The t and F distributions, from the incomplete beta function in Decimals.

t**2 with d degrees of freedom is F with 1 and d, so one function serves both.
"""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from linreg._exact.rounding import to_decimal, use_precision

DIGITS = 36
TOLERANCE = Decimal("1e-22")  # Relative, and far below a float's rounding error.
UNDEFINED = Decimal("NaN")

# Up to 1e9 degrees of freedom, valid input needs under 30 steps and 300 terms.
MAX_NEWTON_STEPS = 1000
MAX_TERMS = 100_000


def compute_p_value(F: Decimal, m: int, dof: int) -> Decimal:
    """Return the probability of F or more, with m and dof degrees of freedom.

    >>> float(compute_p_value(Decimal(1), 1, 1))  # With dof = 1, P(|t| > 1) is 1/2.
    0.5
    """
    if not F.is_finite():
        return UNDEFINED
    with use_precision(DIGITS):
        _, upper_tail, _ = _compute_tails(F, m, dof)
    return upper_tail


@lru_cache
def compute_t_quantile(level: Fraction, dof: int) -> Decimal:
    """Return the t for which the interval from -t to t has the probability `level`.

    >>> float(compute_t_quantile(Fraction(1, 2), 1))
    1.0
    """
    if dof == 0:
        return UNDEFINED
    with use_precision(DIGITS):
        # Newton's method on the logarithms of F = t**2 and of the smaller tail.
        target = to_decimal(min(level, 1 - level))
        F = Decimal(1)
        for _ in range(MAX_NEWTON_STEPS):
            lower_tail, upper_tail, derivative = _compute_tails(F, 1, dof)
            tail, derivative = (
                (upper_tail, -derivative) if level > 1 / 2 else (lower_tail, derivative)
            )
            step = (target / tail).ln() * tail / derivative
            F *= step.exp()
            if step * step <= TOLERANCE:  # Convergence is quadratic.
                return F.sqrt()
    raise ArithmeticError(f"the t quantile for dof={dof} did not converge")


def _compute_tails(F: Decimal, m: int, d: int) -> tuple[Decimal, Decimal, Decimal]:
    """Return the probabilities below and above F, and d(the first) / d(log F)."""
    x, y = m * F / (m * F + d), d / (m * F + d)  # They sum to 1.
    derivative = (x**m * y**d).sqrt() / _compute_beta(m, d)
    if x < _compute_crossover(m, d):
        lower_tail = derivative * _evaluate_continued_fraction(x, m, d)
        return lower_tail, 1 - lower_tail, derivative
    upper_tail = derivative * _evaluate_continued_fraction(y, d, m)
    return 1 - upper_tail, upper_tail, derivative


def _compute_crossover(m: int, d: int) -> Decimal:
    """Return (a + 1) / (a + b + 2). Below it, the continued fraction is fast."""
    return Decimal(m + 2) / (m + d + 4)


@lru_cache
def _compute_beta(m: int, d: int) -> Decimal:
    """Return B(m/2, d/2), as the sum of its integrals on each side of the crossover."""
    x = _compute_crossover(m, d)
    y = 1 - x
    return (x**m * y**d).sqrt() * (
        _evaluate_continued_fraction(x, m, d) + _evaluate_continued_fraction(y, d, m)
    )


def _evaluate_continued_fraction(x: Decimal, m: int, d: int) -> Decimal:
    """Return the continued fraction of DLMF 8.17.22 over a, by Lentz's method.

    Its a and b are m/2 and d/2. Each term multiplies the convergent by C D.
    """
    a, b = Decimal(m) / 2, Decimal(d) / 2
    convergent, C, D = a, Decimal(1), Decimal(0)
    for i in range(1, MAX_TERMS + 1):
        k, is_odd = divmod(i, 2)
        numerator = -(a + k) * (a + b + k) if is_odd else k * (b - k)
        term = numerator * x / ((a + i - 1) * (a + i))
        C, D = 1 + term / C, 1 / (1 + term * D)
        convergent *= C * D
        # An even term can be tiny before convergence, so only odd ones are tested.
        if is_odd and abs(C * D - 1) <= TOLERANCE:
            return 1 / convergent
    raise ArithmeticError(f"the beta function for a={a}, b={b} did not converge")
