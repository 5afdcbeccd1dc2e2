"""Exact least-squares regression, written to be read.

Give `fit` one row per point. It returns the slopes a and the intercept b of
y = a1 x1 + ... + am xm + b, each the float nearest to the exact solution:

>>> import linreg
>>> X = [[1, 0], [2, 1], [3, 0], [4, 1]]
>>> y = [4, 7, 6, 13]
>>> a, b = linreg.fit(X, y)
>>> a, b
([2.0, 3.0], 1.0)

`predict` evaluates the model, and `squared_error` measures its error:

>>> linreg.predict(X, a, b)
[3.0, 8.0, 7.0, 12.0]
>>> linreg.squared_error(X, y, a, b)
4.0

`simple_fit` takes one variable, and works from `mean` and `covariance`:

>>> linreg.simple_fit([1, 2, 3, 4], y)
(2.6, 1.0)

The method is M (a, b) = v. `moment_matrix` and `moment_vector` build the two
sides, and `gauss.solve` and `gauss.inverse` eliminate, all in Fractions:

>>> linreg.gauss.solve(linreg.moment_matrix(X), linreg.moment_vector(X, y))
[Fraction(2, 1), Fraction(3, 1), Fraction(1, 1)]

`explain` writes out every step. `summary` returns a `Summary`, with standard
errors, p-values, intervals and R-squared:

>>> linreg.summary(X, y).residual_sd
2.0

`fit`, `simple_fit` and `summary` take `weights`, one for each point:

>>> linreg.simple_fit([0, 1, 2], [1, 1, 4], weights=[1, 4, 1])
(1.5, 0.0)

Data may be lists, other ordered collections, arrays or DataFrames, holding
ints, floats, Fractions or Decimals. Bad input raises ValueError or TypeError,
naming the location. Linearly dependent columns raise `CollinearityError`.

Equation numbers are those of the article that this library follows, whose
title is in the README. Read moments.py, gauss.py and regression.py beside it.
"""

import typing as _typing

from linreg import gauss
from linreg._conditioning.collinearity import CollinearityError
from linreg.moments import covariance, mean, moment_matrix, moment_vector
from linreg.regression import fit, predict, simple_fit, squared_error

if _typing.TYPE_CHECKING:
    from linreg._reports import Summary, explain, summary
else:

    def __getattr__(name):
        """Load the reports on first use, so that a short script starts sooner."""
        if name not in __all__:
            raise AttributeError(f"module 'linreg' has no attribute {name!r}")
        from linreg import _reports

        return getattr(_reports, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.6.1"

__all__ = [
    "CollinearityError",
    "Summary",
    "covariance",
    "explain",
    "fit",
    "gauss",
    "mean",
    "moment_matrix",
    "moment_vector",
    "predict",
    "simple_fit",
    "squared_error",
    "summary",
]
