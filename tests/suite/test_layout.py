"""The code that a student reads is the code that runs."""

import inspect
import random
import unittest
from fractions import Fraction
from unittest.mock import patch

import linreg
from linreg import gauss, moments, regression
from tests import ROOT, run_python
from tests.reference import draw_points


def spy_on(module, name):
    return patch.object(module, name, wraps=getattr(module, name))


class Layout(unittest.TestCase):
    def test_up_to_12_coefficients_are_solved_once_in_fractions(self):
        for m in 1, 11:
            X, y = draw_points(random.Random(m), 20, m, ["typed"])
            with (
                spy_on(gauss, "solve") as solve,
                spy_on(gauss, "clear_column") as clear_column,
            ):
                linreg.fit(X, y)
            M, v = linreg.moment_matrix(X), linreg.moment_vector(X, y)
            solve.assert_called_once_with(M, v)
            self.assertEqual(clear_column.call_count, m + 1)
            rows, _ = clear_column.call_args.args
            self.assertEqual({type(u) for row in rows for u in row}, {Fraction})

    def test_13_coefficients_are_solved_in_decimals_instead(self):
        with spy_on(gauss, "solve") as solve:
            linreg.fit(*draw_points(random.Random(1), 20, 12))
        solve.assert_not_called()

    def test_a_debugger_sees_the_values_of_columns(self):
        with spy_on(regression, "Cov") as covariance, spy_on(moments, "E") as E:
            linreg.simple_fit([1, 2, 3], [2, 4, 9.5])
        self.assertIn("[2, 4, 19/2]", repr(covariance.call_args_list[0]))
        self.assertIn("[1, 0, 1]", repr(E.call_args_list))  # (x - E[x]) squared

    def test_package_root_holds_only_the_modules_of_the_article(self):
        files = {path.stem for path in (ROOT / "src" / "linreg").glob("*.py")}
        self.assertEqual(files, {"__init__", "moments", "gauss", "regression"})

    def test_help_shows_short_signatures(self):
        for function in linreg.fit, linreg.summary, linreg.explain, gauss.solve:
            self.assertRegex(str(inspect.signature(function)), "Matrix.*Vector")
        self.assertIn("Vector", str(inspect.signature(linreg.mean)))

    def test_the_reports_load_on_first_use(self):
        script = "import sys, linreg; linreg.fit([1, 2], [3, 5]); n = len(sys.modules)"
        new_module_count = run_python(
            "-c", script + "; linreg.summary; print(len(sys.modules) - n)"
        )
        self.assertGreater(int(new_module_count), 0)
        self.assertLess(set(linreg.__all__), set(dir(linreg)))
        self.assertFalse(hasattr(linreg, "nothing"))
