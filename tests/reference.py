"""Exact results by methods that share no code with the library, and random data."""

from decimal import Decimal
from fractions import Fraction


def to_fractions(values):
    """Convert a column by the documented rule, from the repr of each of `values`."""
    if all(isinstance(v, Fraction) for v in values):
        return list(values)
    decimals = [Decimal(repr(v)) for v in values]
    decimal_places = max(0, *(-d.normalize().as_tuple().exponent for d in decimals))
    fractions = [Fraction(d) for d in decimals]
    if all(abs(v) * 10**decimal_places < 10**15 for v in fractions):
        return fractions
    return [Fraction(v) for v in values]


def dot_vectors(u, w):
    return sum(p * q for p, q in zip(u, w, strict=True))


def project_vector(basis, u):
    """Return the coordinates of u in the orthogonal `basis`, and its residual."""
    coordinates = [dot_vectors(q, u) / dot_vectors(q, q) for q in basis]
    for coordinate, q in zip(coordinates, basis):
        u = [p - coordinate * r for p, r in zip(u, q)]
    return coordinates, u


def factor_qr(columns):
    """Return Q and R by Gram-Schmidt. R has a unit diagonal and is stored by column."""
    Q, R = [], []
    for column in columns:
        coordinates, residual = project_vector(Q, column)
        Q.append(residual)
        R.append(coordinates)
    return Q, R


def make_design_columns(X, intercept=True):
    """Return the columns of the design matrix in Fractions, with any ones last."""
    columns = [to_fractions(column) for column in zip(*X)]
    return columns + [[Fraction(1)] * len(X)] * intercept


def solve_by_projection(X, y, intercept=True):
    """Return the exact least-squares solution by QR, without a moment matrix."""
    Q, R = factor_qr(make_design_columns(X, intercept))
    c, _ = project_vector(Q, to_fractions(y))
    for j in reversed(range(len(c))):
        for i in range(j):
            c[i] -= R[j][i] * c[j]
    return c


def fit_by_projection(X, y, intercept=True):
    """Return the (a, b) that `fit` must return."""
    c = [float(v) for v in solve_by_projection(X, y, intercept)]
    return (c[:-1], c[-1]) if intercept else (c, 0.0)


VALUE_GENERATORS = {
    "integer": lambda rng: rng.randint(-999, 999),
    "typed": lambda rng: round(rng.uniform(-50, 50), 2),
    "raw": lambda rng: rng.gauss(0, 1),
    "offset": lambda rng: 1.7e9 + rng.random() * 1000,
    "tiny": lambda rng: rng.gauss(0, 1e-30),
    "tiny typed": lambda rng: float(f"{rng.randint(-9999, 9999)}e-29"),
    "huge": lambda rng: rng.gauss(0, 1e25),
    "ints among floats": lambda rng: rng.choice([rng.randint(-99, 99), rng.random()]),
}


def draw_column(rng, n, kinds=tuple(VALUE_GENERATORS)):
    """Return n random values of one of `kinds`, which are keys of VALUE_GENERATORS."""
    draw_value = VALUE_GENERATORS[rng.choice(kinds)]
    return [draw_value(rng) for _ in range(n)]


def draw_points(rng, n, m, kinds=tuple(VALUE_GENERATORS)):
    """Return X and y for n points and m variables. Each column has its own kind."""
    y, *columns = [draw_column(rng, n, kinds) for _ in range(m + 1)]
    return [list(row) for row in zip(*columns)], y
