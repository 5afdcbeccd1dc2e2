"""Time linreg against other libraries. Needs `pip install ".[peers]"`.

Each pair starts from the same plain lists and is timed alternately. The ratio is
linreg's best time over the peer's best time, so below 1 linreg is faster.
"""

import argparse
import contextlib
import importlib
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from fractions import Fraction
from functools import partial
from operator import attrgetter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

import numpy as np
import statsmodels.api as sm

import linreg
import plain_floats as plain

DATA_SCRIPT = """
import random
X = [[round(random.uniform(-100, 100), 2) for _ in range(5)] for _ in range(1000)]
y = [round(sum(row) + random.gauss(0, 10), 2) for row in X]
"""
WITH_LINREG = "import linreg; linreg.fit(X, y)"
WITH_NUMPY = "import numpy as np; np.linalg.lstsq(np.c_[X, np.ones(len(y))], y)"


def draw_points(n, m, kind="typed"):
    """Return random X and y: "typed" has two decimals, "raw" is unrounded floats."""
    convert = partial(round, ndigits=2) if kind == "typed" else float
    X = [[convert(random.uniform(-100, 100)) for _ in range(m)] for _ in range(n)]
    return X, [convert(sum(row) + random.gauss(0, 10)) for row in X]


def make_tridiagonal_system(n):
    """Return the finite differences of -u'' + sin(t) u = cos(t), in computed floats."""
    h = math.pi / (n + 1)
    A = [[-1 / h**2 if abs(i - j) == 1 else 0.0 for j in range(n)] for i in range(n)]
    for i, row in enumerate(A):
        row[i] = 2 / h**2 + math.sin((i + 1) * h)
    return A, [math.cos((i + 1) * h) for i in range(n)]


def fit_with_numpy(X, y):
    return np.linalg.lstsq(np.c_[X, np.ones(len(y))], y)


def summarize_with_statsmodels(X, y):
    return sm.OLS(y, sm.add_constant(X)).fit().summary()


def fit_collinear(X, y):
    with contextlib.suppress(linreg.CollinearityError):
        linreg.fit(X, y)


def generate_public_calls():
    """Yield (function, size, arguments, peer's name, peer), small and then large."""
    for n, m, length, order in (30, 3, 30, 4), (10_000, 10, 100_000, 30):
        size = f"{n:,} x {m}"
        X, y = draw_points(n, m)
        A, rhs = draw_points(order, order)
        rows, v = draw_points(length, 1)
        x, (a, b) = [row[0] for row in rows], plain.fit(X, y)
        for name, *args in [
            ("fit", X, y),
            ("predict", X, a, b),
            ("squared_error", X, y, a, b),
            ("moment_matrix", X),
        ]:
            yield name, size, args, "plain floats", getattr(plain, name)
        yield "moment_vector", size, (X, y), "`fit`", linreg.fit
        yield "summary", size, (X, y), "statsmodels", summarize_with_statsmodels
        yield "explain", f"{n:,} x 3", draw_points(n, 3), "`fit`", linreg.fit
        for name, peer, *args in [
            ("simple_fit", statistics.linear_regression, x, v),
            ("covariance", statistics.covariance, x, v),
            ("mean", statistics.mean, x),
        ]:
            yield name, f"{length:,}", args, "`statistics`", peer
        yield "gauss.solve", f"{order} rows", (A, rhs), "plain floats", plain.solve
        yield "gauss.inverse", f"{order} rows", [A], "numpy", np.linalg.inv
    system = draw_points(30, 30, "raw")
    yield "gauss.solve", "raw floats, 30 rows", system, "plain floats", plain.solve
    band = {-1: -1.0, 0: 2.0, 1: -1.0}
    A = [[band.get(i - j, 0.0) for j in range(100)] for i in range(100)]
    system = A, [random.random() for _ in A]
    yield "gauss.solve", "tridiagonal, 100 rows", system, "plain floats", plain.solve
    yield "fit", "10,000 x 10", draw_points(10_000, 10), "numpy", fit_with_numpy
    data = draw_points(10_000, 10, "raw")
    yield "fit", "raw floats, 10,000 x 10", data, "numpy", fit_with_numpy
    for n, m in (10_000, 10), (1_000, 100):
        data = draw_points(n, m, "raw")
        yield "fit", f"raw floats, {n:,} x {m}", data, "plain floats", plain.fit


def generate_special_cases(cache_directory):
    """Yield (description, peer's name, linreg's call, the peer's call)."""
    # Both scripts get cached bytecode, as installed packages have.
    env = {
        **os.environ,
        "PYTHONPATH": sys.path[0],
        "PYTHONPYCACHEPREFIX": cache_directory,
    }
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    commands = (
        [sys.executable, "-c", DATA_SCRIPT + s] for s in (WITH_LINREG, WITH_NUMPY)
    )
    scripts = (partial(subprocess.check_call, c, env=env) for c in commands)
    yield "whole script, 1,000 x 5", "numpy", *scripts

    for n, m in (30, 3), (10_000, 10):
        X, y = draw_points(n, m)
        result = linreg.summary(X, y)
        calls = partial(result.predict, X), partial(linreg.predict, X, result.a, 0)
        yield f"`Summary.predict`, {n:,} x {m}", "`predict`", *calls

    for shape, (A, rhs) in [
        ("tridiagonal, 70 rows", make_tridiagonal_system(70)),
        ("dense, 24 rows", draw_points(24, 24, "raw")),
    ]:
        exact = [list(map(Fraction, row)) for row in A], list(map(Fraction, rhs))
        calls = partial(linreg.gauss.solve, A, rhs), partial(linreg.gauss.solve, *exact)
        yield f"`gauss.solve`, raw floats, {shape}", "the same as Fractions", *calls

    X, y = draw_points(1_000, 10, "raw")
    ordinary_fit = partial(linreg.fit, X, y)
    extreme_X = [[v * 10.0 ** random.randint(-150, 150) for v in row] for row in X]
    reciprocals = [Fraction(1, random.randint(1, 2000)) for _ in y]
    for description, call in [
        ("float weights", partial(ordinary_fit, weights=list(map(float, reciprocals)))),
        ("Fraction weights", partial(ordinary_fit, weights=reciprocals)),
        ("values from 1e-150 to 1e150", partial(linreg.fit, extreme_X, y)),
    ]:
        yield f"`fit`, {description}, 1,000 x 10", "ordinary `fit`", call, ordinary_fit

    X = [[random.randint(-999, 999) for _ in range(200)] for _ in range(400)]
    duplicate_X, y = [[*row[1:], row[-1]] for row in X], y[:400]
    calls = partial(fit_collinear, duplicate_X, y), partial(linreg.fit, X, y)
    yield "rejecting a duplicate column, 400 x 200", "ordinary `fit`", *calls

    X, y = draw_points(1_000_000, 10)
    calls = partial(linreg.fit, X, y), partial(linreg.fit, X[:100_000], y[:100_000])
    yield "`fit`, 1,000,000 x 10", "a tenth of the points", *calls


def print_timing_row(description, peer, *calls):
    """Time the two `calls` alternately, at least five times and for two seconds."""
    all_durations = [], []
    while len(all_durations[0]) < 5 or sum(map(sum, all_durations)) < 2:
        for call, durations in zip(calls, all_durations):
            start = time.perf_counter()
            call()
            durations.append(time.perf_counter() - start)
    our_time, peer_time = map(min, all_durations)
    ratio = our_time / peer_time
    print(
        f"| {description} | {peer} | {our_time * 1000:,.2f} | {ratio:.2f} |", flush=True
    )


def measure_peak_memory(call):
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def import_checkout(checkout):
    """Import the linreg in `checkout` as a second module, and return it."""
    for name in [name for name in sys.modules if name.startswith("linreg")]:
        del sys.modules[name]
    sys.path.insert(0, str(checkout / "src"))
    return importlib.import_module("linreg")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="a checkout to compare with")
    checkout = parser.parse_args().baseline
    # Look up our functions first, since the reports load by name on first use.
    calls = [(attrgetter(call[0])(linreg), *call) for call in generate_public_calls()]
    baseline = checkout and import_checkout(checkout)

    print("| Work | Peer | ms | Ratio |\n|---|---|--:|--:|")
    for function, name, size, args, peer_name, peer in calls:
        our_call, peer_call = partial(function, *args), partial(peer, *args)
        if baseline:
            peer_call = partial(attrgetter(name)(baseline), *args)
            our_call(), peer_call()  # A warm-up, so that first use is not measured.
            our_peak, peer_peak = map(measure_peak_memory, (our_call, peer_call))
            peer_name = f"baseline (memory: {our_peak / peer_peak:.2f})"
        print_timing_row(f"`{name}`, {size}", peer_name, our_call, peer_call)
    if not baseline:
        with tempfile.TemporaryDirectory() as cache_directory:
            for pair in generate_special_cases(cache_directory):
                print_timing_row(*pair)


if __name__ == "__main__":
    main()
