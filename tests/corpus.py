"""Seeded tables that are hard for the collinearity rule, each of a known rank.

A generator takes a random.Random and a row count, and returns the rows of X.
"""

import random
import statistics
from array import array
from math import cos, exp, log, pi, sin

from linreg import CollinearityError, fit

ROW_COUNTS = 6, 8, 12, 40
UNIT_FACTORS = 0.3048, 1 / 3, 2.20462, 1 / 1.609344, 2.54, 0.01


def round_trip_text(values):
    """Return `values` as they are read back after saving with 15 digits, as R does."""
    return [float(f"{v:.15g}") for v in values]


def round_trip_float32(value):
    """Return the shortest decimal that rounds to the same float32, as pandas does."""
    [single] = array("f", [value])
    decimals = (float(f"{single:.{digit_count}g}") for digit_count in range(1, 10))
    return next(v for v in decimals if array("f", [v])[0] == single)


def draw_values(rng, n):
    """Return n positive values: uniform, three-level, skewed or with two outliers."""
    levels = [rng.uniform(1, 900) for _ in range(3)]
    return rng.choice(
        [
            [rng.uniform(1, 900) for _ in range(n)],
            [levels[i % 3] for i in range(n)],
            [rng.lognormvariate(4, 1.5) for _ in range(n)],
            [rng.uniform(10, 90) * (300 if i < 2 else 1) for i in range(n)],
        ]
    )


def draw_continuous_values(rng, n):
    """Return n values from `draw_values` that are all different."""
    return [v * rng.uniform(0.8, 1.2) for v in draw_values(rng, n)]


# Tables with a column that is dependent, or zero, in exact arithmetic.


def make_offset_pair(rng, n):
    decimals = rng.choice([(6, 2), (2, 6), (3, 2), (2, 4)])
    celsius = [rng.uniform(-10, 40) for _ in range(n)]
    return [[round(c, decimals[0]), round(c + 273.15, decimals[1])] for c in celsius]


def make_offset_pair_with_pressure(rng, n):
    mean, sd = rng.choice([(1.013, 0.0003), (1.013, 0.01), (0.998, 0.001)])
    return [[*row, round(rng.gauss(mean, sd), 4)] for row in make_offset_pair(rng, n)]


def make_complementary_pair(rng, n):
    """Return a depth, and the elevation that is a constant less that depth."""
    depths = [rng.uniform(0, 50) for _ in range(n)]
    return [[round(d, 2), round(1200 - d, 6)] for d in depths]


def make_converted_units(rng, n):
    factor, decimals = rng.choice(UNIT_FACTORS[:5]), rng.randint(2, 4)
    return [[round(v, 2), round(v * factor, decimals)] for v in draw_values(rng, n)]


def make_float32_units(rng, n):
    factor = rng.choice(UNIT_FACTORS)
    return [
        [round_trip_float32(v), round_trip_float32(v * factor)]
        for v in draw_values(rng, n)
    ]


def make_float32_shares(rng, n):
    rows = zip(*(draw_continuous_values(rng, n) for _ in range(rng.randint(2, 4))))
    return [[round_trip_float32(v / sum(row)) for v in row] for row in rows]


def make_seasonal_harmonics(rng, n):
    period, start = rng.choice([4, 6, 12]), rng.choice([0, 1, 24_000])
    return [
        [
            wave(2 * pi * k * t / period)
            for k in range(1, period // 2 + 1)
            for wave in (sin, cos)
        ]
        for t in range(start, start + period + n)
    ]


def make_cancellation_error(rng, n):
    pairs = [(rng.uniform(1, 90), rng.uniform(1, 90)) for _ in range(n)]
    return [[p, (p + q) - p - q] for p, q in pairs]


def make_demeaned_constant(rng, n):
    """Return a time trend, and a group's constant less its mean over three rows."""
    constants = [round(rng.uniform(1, 90), 2) for _ in range(n)]
    return [[t, c - (c + c + c) / 3] for c in constants for t in range(3)]


# Tables of full rank.


def make_polynomial(rng, n):
    start, decimals = rng.choice([0, 10, 300, 2000]), rng.randint(1, 3)
    x = [round(start + rng.uniform(0, 30), decimals) for _ in range(n)]
    powers = range(1, rng.randint(3, 4))
    return [[round(v**k, 6) for k in powers] for v in x]


def make_smooth_curve(rng, n):
    curve = rng.choice([lambda p: log(p / (1 - p)), log, exp, sin, lambda p: 1 / p])
    radius = rng.choice([0.06, 0.2, 0.45])
    x = [round(0.5 + rng.uniform(-radius, radius), 4) for _ in range(n)]
    return [[p, curve(p)] for p in x]


def make_product(rng, n):
    """Return x, a nearly constant t, and (x - c) t. The last t is a latitude."""
    mean, sd, decimals = rng.choice(
        [(2022, 2, 0), (293, 0.2, 2), (1, 0.01, 3), (-1, 0.01, 3), (35.68, 0.03, 4)]
    )
    centre = rng.choice([0, 20, 273.15])
    x = [round(v, 2) for v in draw_continuous_values(rng, n)]
    t = [round(rng.gauss(mean, sd), decimals) for _ in x]
    return [[xi, ti, (xi - centre) * ti] for xi, ti in zip(x, t)]


def make_product_with_unit_factor(rng, n):
    """Return (x - 20) t for a t so near 1 that it resembles x less an offset."""
    x = [round(rng.uniform(0, 40), 2) for _ in range(n)]
    t = [round(rng.gauss(1, 0.001), 5) for _ in x]
    return [[xi, ti, (xi - 20) * ti] for xi, ti in zip(x, t)]


def make_two_instruments(rng, n):
    """Return two readings of one quantity that differ by more than their step."""
    offset = rng.choice([0, 0.4, 273.15])
    x = draw_values(rng, n)
    return [[round(v, 3), round(v + offset + rng.gauss(0, 0.05), 3)] for v in x]


def make_coordinates(rng, n):
    """Return the latitudes and longitudes of points along a road, in 7 to 9 digits."""
    decimals, length = rng.randint(5, 6), rng.choice([0.01, 0.1, 1])
    path = [rng.uniform(0, length) for _ in range(n)]
    return [
        [round(35.6 + s, decimals), round(139.7 + s + rng.gauss(0, 3e-4), decimals)]
        for s in path
    ]


def make_shared_outlier(rng, n):
    """Return prices before and after a small fee, and one large round price."""
    scale = rng.choice([100, 10_000])  # The second gives them 7 digits.
    prices = [round(scale * rng.uniform(1, 9), 2) for _ in range(n - 1)]
    return [[p, round(p + rng.uniform(0, 3), 2)] for p in prices] + [[5e7, 5e7]]


def make_independent_float32(rng, n):
    x = draw_continuous_values(rng, n)
    return [
        [round_trip_float32(v), round_trip_float32(v * rng.gauss(1, 0.001))] for v in x
    ]


def make_tiny_units(rng, n):
    """Return a tiny real column beside a coded factor and a standardized column."""
    unit = 10.0 ** rng.randint(-19, -11)
    tiny = rng.choice(
        [
            [rng.gauss(0, 9) * unit for _ in range(n)],
            [(i % 3) * 4.7 * unit for i in range(n)],
            [rng.randint(-99, 99) * unit * (i % 3 > 0) for i in range(n)],
            [2.0 ** -(36 + i) for i in range(n)],
        ]
    )
    z = [rng.gauss(0, 1) for _ in range(n)]
    mean, sd = statistics.fmean(z), statistics.pstdev(z)
    return [[tiny[i], (-1) ** i, (z[i] - mean) / sd] for i in range(n)]


def generate_tables(make_table, table_count, seed):
    """Yield `table_count` tables from `make_table`, with each of the row counts."""
    rng = random.Random(seed)
    for i in range(table_count):
        yield make_table(rng, ROW_COUNTS[i % len(ROW_COUNTS)])


def is_rejected(X):
    """Return whether `fit` raises CollinearityError for X."""
    try:
        fit(X, [0] * len(X))
    except CollinearityError:
        return True
    return False
