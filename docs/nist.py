"""Print linreg's correct digits on NIST's linear regression sets.

DIRECTORY holds the eleven .dat files of NIST's Statistical Reference Datasets for
linear least squares. The script fails if any result has too few correct digits.
"""

import argparse
import math
import re
import sys
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

import linreg
import plain_floats

DATA_SET_NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
DATA_SET_NAMES += [f"Wampler{k}" for k in range(1, 6)]
HEADER_LINE_COUNT = 60
REQUIRED_DIGITS = 14
REQUIRED_DIGITS_FOR_FILIP_FLOATS = 7  # Rounding its powers leaves no more in the data.


class DataSet:
    def __init__(self, path):
        lines = path.read_text(encoding="ascii").splitlines()
        header = "\n".join(lines[:HEADER_LINE_COUNT])
        self.rows = [line.split() for line in lines[HEADER_LINE_COUNT:] if line.strip()]
        terms = re.findall(r"^ +B(\d+) +(\S+) +(\S+) *$", header, re.MULTILINE)
        self.intercept = terms[0][0] == "0"
        self.m = len(terms) - self.intercept
        terms.sort(key=lambda term: term[0] == "0")  # The intercept goes last.
        self.coefficients = [term[1] for term in terms]
        self.errors = [term[2] for term in terms]
        self.residual_sd = re.findall(r"Standard Deviation +([\d.]\S*)", header)
        self.r_squared = re.findall(r"R-Squared +(\S+)", header)

    def make_points(self, number_type):
        """Return X and y in `number_type`. A single x is expanded to its powers."""
        y, *x = zip(*([number_type(text) for text in row] for row in self.rows))
        if len(x) == 1:
            x = [[v**k for v in x[0]] for k in range(1, self.m + 1)]
        return [list(row) for row in zip(*x)], list(y)

    def count_coefficient_digits(self, fit, number_type):
        a, b = fit(*self.make_points(number_type), intercept=self.intercept)
        return count_correct_digits(
            [*a, b][: len(self.coefficients)], self.coefficients
        )

    @cached_property
    def summary(self):
        return linreg.summary(*self.make_points(Fraction), intercept=self.intercept)

    def count_stderr_digits(self):
        errors = [*self.summary.a_stderr, self.summary.b_stderr]
        return count_correct_digits(errors[: len(self.errors)], self.errors)


def make_peer_scorers():
    """Return a scorer for each peer, on the same floats and with no rank cut-off."""
    import numpy as np
    from sklearn.linear_model import LinearRegression
    from statsmodels.api import OLS

    def fit_with_ones(solve, X, y, intercept):
        c = list(solve(np.array([row + [1.0] * intercept for row in X]), np.array(y)))
        return (c[:-1], c[-1]) if intercept else (c, 0.0)

    def make_numpy_fit(**options):
        return partial(fit_with_ones, lambda A, y: np.linalg.lstsq(A, y, **options)[0])

    def make_statsmodels_fit(**options):
        return partial(fit_with_ones, lambda A, y: OLS(y, A).fit(**options).params)

    def fit_with_sklearn(X, y, intercept, **options):
        model = LinearRegression(fit_intercept=intercept, **options).fit(X, y)
        return model.coef_, model.intercept_

    fits = {
        "plain floats": plain_floats.fit,
        "numpy": make_numpy_fit(rcond=1e-300),  # No cut-off; LAPACK ignores 0.
        "scikit-learn": partial(fit_with_sklearn, tol=0),
        "statsmodels": make_statsmodels_fit(method="qr"),
    }
    return {
        name: partial(DataSet.count_coefficient_digits, fit=fit, number_type=float)
        for name, fit in fits.items()
    }


def count_correct_digits(values, certified):
    """Return the log relative error of the worst value, from 0 to 15."""
    pairs = zip(map(Fraction, values), map(Fraction, certified), strict=True)
    error = max(
        abs(value - expected) / (abs(expected) or 1) for value, expected in pairs
    )
    return max(0.0, -math.log10(max(error, 1e-15)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", metavar="DIRECTORY", type=Path)
    parser.add_argument(
        "--peers", action="store_true", help="score other libraries too"
    )
    args = parser.parse_args()
    data_sets = {
        name: DataSet(args.directory / f"{name}.dat") for name in DATA_SET_NAMES
    }

    scorers = {
        "Fractions": lambda data: data.count_coefficient_digits(linreg.fit, Fraction),
        "floats": lambda data: data.count_coefficient_digits(linreg.fit, float),
        "standard errors": DataSet.count_stderr_digits,
        "residual SD": lambda data: count_correct_digits(
            [data.summary.residual_sd], data.residual_sd
        ),
        "R-squared": lambda data: count_correct_digits(
            [data.summary.r_squared], data.r_squared
        ),
    }
    peers = make_peer_scorers() if args.peers else {}
    failures = [
        f"{name}, {column}: {score:.1f} digits"
        for (name, column), score in print_table(data_sets, scorers | peers).items()
        if column in scorers and score < get_required_digits(name, column)
    ]
    if failures:
        sys.exit("Too few correct digits:\n" + "\n".join(failures))


def get_required_digits(name, column):
    is_filip_in_floats = (name, column) == ("Filip", "floats")
    return REQUIRED_DIGITS_FOR_FILIP_FLOATS if is_filip_in_floats else REQUIRED_DIGITS


def print_table(data_sets, scorers):
    """Apply `scorers` to `data_sets`, print a Markdown table, and return the scores."""
    results = {}
    print(f"| {'Set':8} | " + " | ".join(scorers) + " |")
    print(
        "|----------|" + "".join("-" * (len(column) + 1) + ":|" for column in scorers)
    )
    for name, data in data_sets.items():
        results |= {(name, column): score(data) for column, score in scorers.items()}
        cells = [f"{results[name, column]:{len(column)}.1f}" for column in scorers]
        print(f"| {name:8} | " + " | ".join(cells) + " |")
    return results


if __name__ == "__main__":
    main()
