"""Columns of exact numbers, with elementwise arithmetic.

Allocating a list for every operator would more than double the time of a fit. So
the two operators in the article's formulas are lazy: x - c only records a shift,
and x * y only computes the sum of the products, which it caches.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property, reduce
from math import lcm
from operator import mul

from linreg._exact.floats import Scalar, to_fraction

if sys.version_info >= (3, 12):
    from math import sumprod
else:

    def sumprod(u: Iterable[int], w: Iterable[int]) -> int:
        return sum(map(mul, u, w))


class Weights:
    """The weights counts[i] / denominator, which all columns of a fit share."""

    def __init__(self, counts: Sequence[int], denominator: int) -> None:
        self.counts, self.denominator = counts, denominator
        self.n = sum(counts)


class Column:
    """One variable: the values numerators[i] / denominator + shift.

    >>> x = Column([1, 2, 6], 10)
    >>> x - 0.3
    Column([-1/5, -1/10, 3/10])
    >>> x * x, (x * x).sum()
    (Column([1/100, 1/25, 9/25]), Fraction(41, 100))
    >>> 1 - 100 * x**2
    Column([0, -3, -35])

    With `weights`, both `sum` and `n` count point i weights.counts[i] times.
    `total` is the sum, for a caller that has already computed it.
    """

    shift: Fraction | int = 0

    # `read_column` sets these three for a column of the caller's data.
    is_exact = False  # True if the values cannot have rounding error.
    label: object = None  # The column's name in a table.
    is_flat = False  # True if the argument was a flat list, and not rows or a table.

    def __init__(
        self,
        numerators: Sequence[int] | LazyProducts,
        denominator: int,
        weights: Weights | None = None,
        total: Fraction | None = None,
    ) -> None:
        self.numerators, self.denominator = numerators, denominator
        self.weights = weights
        self.n = weights.n if weights else len(numerators)
        if total is None:
            total = Fraction(sum(self._weighted_numerators), denominator)
        self._total = total
        # Unshifted sums of products are cached under the other column's key. Shifted
        # copies share the cache and the key. With the column itself as the key, x * x
        # would form a reference cycle, and keep the data until garbage collection.
        self._product_sums: dict[object, Fraction] = {}
        self._cache_key = object()

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        denominator = self.get_shifted_denominator()
        return (Fraction(k, denominator) for k in self.generate_shifted_numerators())

    def __getitem__(self, i: int) -> Fraction:
        return list(self)[i]  # O(n), but only a student's edits call it.

    def __repr__(self) -> str:
        return f"Column([{', '.join(map(str, self))}])"

    def __add__(self, other: Column | Scalar) -> Column:
        if isinstance(other, Column):
            return dot([1, 1], [self, other])
        if other == 0:
            return self
        constant, shifted = to_fraction(other), copy(self)
        shifted.shift += constant
        shifted._total += constant * self.n
        return shifted

    def __sub__(self, other: Column | Scalar) -> Column:
        if isinstance(other, Column):
            return dot([1, -1], [self, other])
        return self + -other

    def __mul__(self, other: Column | Scalar) -> Column:
        if not isinstance(other, Column):
            return dot([to_fraction(other)], [self])
        products, total = LazyProducts(self, other), self._sum_products(other)
        return Column(products, products.denominator, self.weights, total)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Scalar) -> Column:
        return -self + other

    def __neg__(self) -> Column:
        return -1 * self

    def __truediv__(self, other: Scalar) -> Column:
        return self * (1 / to_fraction(other))

    def __pow__(self, exponent: int) -> Column:
        if not isinstance(exponent, int) or exponent < 0:
            return NotImplemented
        return reduce(mul, [self] * exponent) if exponent else 0 * self + 1

    def sum(self) -> Fraction:
        """Return the sum of the values, each times its count if there are weights."""
        return self._total

    def get_shifted_denominator(self) -> int:
        """Return a common denominator of the values, including `shift`."""
        return self.denominator * self.shift.denominator

    def generate_shifted_numerators(self) -> Iterator[int]:
        """Yield each value times the result of `get_shifted_denominator`."""
        p, q = self.shift.as_integer_ratio()
        offset = p * self.denominator
        return (k * q + offset for k in self.numerators)

    def drop_weights(self) -> Column:
        """Return a column of the same values with equal weights."""
        if not self.weights:
            return self  # This keeps the cached sums of products.
        unweighted = Column(self.numerators, self.denominator)
        unweighted.is_exact = self.is_exact
        unweighted.label, unweighted.is_flat = self.label, self.is_flat
        return unweighted + self.shift

    @cached_property
    def _weighted_numerators(self) -> Iterable[int]:
        if not self.weights:
            return self.numerators
        return list(map(mul, self.weights.counts, self.numerators))

    def _sum_products(self, other: Column) -> Fraction:
        """Return the weighted sum of self * other, from the cache if possible."""
        if other._cache_key not in self._product_sums:
            numerator = int(sumprod(self._weighted_numerators, other.numerators))
            total = Fraction(numerator, self.denominator * other.denominator)
            self._product_sums[other._cache_key] = total
            other._product_sums[self._cache_key] = total
        total, s, t = self._product_sums[other._cache_key], self.shift, other.shift
        if s or t:  # (u + s)(w + t) = u w + s (w + t) + t u
            total += s * other._total + t * (self._total - s * self.n)
        return total


class LazyProducts:
    """The numerators of x * y, which are computed only when they are iterated."""

    def __init__(self, x: Column, y: Column) -> None:
        self.x, self.y = x, y
        self.denominator = x.get_shifted_denominator() * y.get_shifted_denominator()

    def __len__(self) -> int:
        return len(self.x.numerators)

    def __iter__(self) -> Iterator[int]:
        return map(
            mul,
            self.x.generate_shifted_numerators(),
            self.y.generate_shifted_numerators(),
        )


def dot(a: Sequence[Fraction | int], x: Sequence[Column]) -> Column:
    """Return the column a1 x1 + ... + am xm.

    >>> dot([2, -1], [Column([1, 2], 1), Column([5, 5], 10)])
    Column([3/2, 7/2])
    """
    factors = [Fraction(aj, xj.denominator) for aj, xj in zip(a, x)]
    denominator = lcm(*(factor.denominator for factor in factors))
    totals = [0] * len(x[0])
    for factor, xj in zip(factors, x):
        scale = int(factor * denominator)
        totals = [total + scale * k for total, k in zip(totals, xj.numerators)]
    shift = sum(aj * xj.shift for aj, xj in zip(a, x))
    return Column(totals, denominator, x[0].weights) + shift
