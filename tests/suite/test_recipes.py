"""The recipes, as the page prints them, are right when copied onto other data."""

import math
import statistics
import unittest
from fractions import Fraction
from unittest.mock import Mock

from linreg import summary
from tests import import_optional, run_python
from tests.recipe_runner import (
    EXAMPLES,
    RecipeTestCase,
    fit_rent_lines,
    get_recipe_code,
    run_recipe,
)
from tests.reference import dot_vectors

pd = import_optional("pandas")

EXPONENTIAL_DATA = (
    "[2018, 2019, 2020, 2021, 2022, 2023], [120, 190, 310, 480, 790, 1250]"
)


class TextbookLine:
    """A weighted line and its errors, by the textbook's formulas."""

    def __init__(self, x, y, w=None):
        w = w or [1] * len(x)
        self.weight, self.mean_x = sum(w), dot_vectors(w, x) / sum(w)
        self.Sxx = dot_vectors(w, [(p - self.mean_x) ** 2 for p in x])
        self.a = (
            dot_vectors(w, [(p - self.mean_x) * q for p, q in zip(x, y)]) / self.Sxx
        )
        self.b = dot_vectors(w, y) / sum(w) - self.a * self.mean_x
        squares = [(q - self.a * p - self.b) ** 2 for p, q in zip(x, y)]
        self.variance = dot_vectors(w, squares) / (len(x) - 2)

    def compute_error(self, x, w):
        """Return the error of a new measurement of weight w at x."""
        distance = (x - self.mean_x) ** 2 / self.Sxx
        return math.sqrt(self.variance * (1 / w + 1 / self.weight + distance))


class ErrorRecipes(RecipeTestCase):
    def assert_calibration(self, standards, signals, readings, t):
        """Check the recipe's x, error and interval. `t` is from a table, at 95%."""
        replacements = {"[0, 2, 4, 6, 8]": "standards", "[0.98, 1.02]": str(readings)}
        replacements["[0.02, 0.41, 0.78, 1.22, 1.59]"] = str(signals)
        x, error, *interval = run_recipe(
            get_recipe_code("Read x back"), replacements, standards=standards
        )
        line = TextbookLine(standards, signals)
        expected = (statistics.mean(readings) - line.b) / line.a
        self.assert_close([x], [expected])
        expected_error = line.compute_error(expected, len(readings)) / abs(line.a)
        self.assert_close([error], [expected_error], 3)
        self.assert_close(
            interval, [expected + s * t * expected_error for s in (-1, 1)]
        )
        self.assertLess(abs(x - expected), error / 10)  # Digits to match the error.
        return x, error, interval

    def test_calibration_on_the_data_of_the_page(self):
        standards, signals = [0, 2, 4, 6, 8], [0.02, 0.41, 0.78, 1.22, 1.59]
        *_, interval = self.assert_calibration(
            standards, signals, [0.98, 1.02], 3.1824463053
        )
        self.assert_close(interval, [4.73336, 5.25145], 6)

    def test_calibration_in_moles_per_litre(self):
        standards = [0, 2e-5, 4e-5, 6e-5, 8e-5, 1e-4]
        signals = [0.002, 0.221, 0.447, 0.662, 0.891, 1.105]
        x, error, _ = self.assert_calibration(
            standards, signals, [0.612, 0.618], 2.7764451052
        )
        self.assertEqual(f"{x:.5g} {error}", "5.5457e-05 2.63e-07")

    def test_calibration_far_from_zero_with_a_falling_signal(self):
        wavelengths = [656.0, 656.2, 656.4, 656.6]
        self.assert_calibration(
            wavelengths, [4.002, 2.999, 2.001, 0.998], [2.61], 4.3026527297
        )

    def test_x_intercept_on_the_data_of_the_page(self):
        x0, x0_error, alpha, alpha_error = run_recipe(
            get_recipe_code("Find the x-intercept"), {}
        )
        self.assert_close([x0, alpha], [-0.125146, 0.00395395], 6)
        self.assertEqual([x0_error, alpha_error], [0.001345, 5.80e-05])

    def test_x_intercept_and_ratio_match_first_order_propagation(self):
        for x_scale, y_scale in (1, 1), (1e-9, -1e6), (1e6, 1e-9):
            x = [x_scale * v for v in (0, 5, 10, 15, 20)]
            y = [y_scale * v for v in (0.32, 0.41, 0.52, 0.60, 0.70)]
            replacements = {
                "summary(added, signals)": "line",
                "summary(celsius, ohms)": "line",
            }
            printed = run_recipe(
                get_recipe_code("Find the x-intercept"),
                replacements,
                line=summary(x, y),
            )
            line = TextbookLine(x, y)
            a, b, a_variance = line.a, line.b, line.variance / line.Sxx
            b_variance = a_variance * dot_vectors(x, x) / len(x)
            covariance = -a_variance * line.mean_x
            relative_error = math.sqrt(
                a_variance / a**2 + b_variance / b**2 - 2 * covariance / (a * b)
            )
            values = -b / a, a / b
            self.assert_close(printed[::2], values)
            self.assert_close(
                printed[1::2], [abs(v) * relative_error for v in values], 3
            )

    def test_a_weighted_line_at_any_scale(self):
        original = [0.21, 0.39, 1.03, 1.96, 4.10]
        for scale in 1, 1e-7, 1e7:
            x, y = [1, 2, 5, 10, 20], [scale * v for v in original]
            replacements = {"[0.21, 0.39, 1.03, 1.96, 4.10]": str(y)}
            replacements["[1.48, 1.52]"] = str([1.48 * scale, 1.52 * scale])
            printed = run_recipe(
                get_recipe_code("Get the error of a new"), replacements
            )
            line = TextbookLine(x, y, [1 / v**2 for v in x])
            x_read = (1.5 * scale - line.b) / line.a
            errors = (
                line.compute_error(8, 1 / 8**2),
                line.compute_error(x_read, 2 / x_read**2) / line.a,
            )
            self.assert_close(printed[::2], [line.a * 8 + line.b, x_read])
            self.assert_close(printed[1::2], errors, 3)

    def test_known_error_bars_at_any_scale(self):
        for scale in 1, 1e-9:
            replacements = {"[1, 2, 3, 4]": str([v / scale for v in (1, 2, 3, 4)])}
            a, a_error, _, b_error, chi_squared = run_recipe(
                get_recipe_code("Use known"), replacements
            )
            line = TextbookLine([1, 2, 3, 4], [2, 4.1, 6, 8], [4, 4, 1, 1])
            self.assert_close([a], [line.a * scale])
            self.assert_close([a_error / scale, b_error], [0.3352, 0.7111])
            self.assertEqual(chi_squared, 0.02382)

    def test_known_error_bars_without_residuals_raise_with_the_cause(self):
        for x, y in ([1, 2], [2, 4.1]), ([1, 2, 3], [2, 4, 6]):
            replacements = {
                "[1, 2, 3, 4], [2, 4.1, 6, 8]": f"{x}, {y}",
                "[0.5, 0.5, 1, 1]": str([0.5] * len(x)),
            }
            with self.assertRaisesRegex(AssertionError, "points.*line"):
                run_recipe(get_recipe_code("Use known"), replacements)

    def test_a_pendulum_in_metres_and_in_kilometres(self):
        lengths, periods = [0.4, 0.6, 0.8, 1.0, 1.2], [1.27, 1.55, 1.80, 2.00, 2.20]
        for unit in 1, 1000:
            L = [v / unit for v in lengths]
            g, error = run_recipe(
                get_recipe_code("Carry a slope"), {str(lengths): str(L)}
            )
            self.assertEqual(f"{g * unit:.3f} {error * unit:.3f}", "9.806 0.080")
            # Half the range of g as the slope varies by its error, with no derivative.
            line = TextbookLine(L, [t**2 for t in periods])
            step = math.sqrt(line.variance / line.Sxx)
            high, low = (4 * math.pi**2 / (line.a + u) for u in (-step, step))
            self.assert_close([error], [(high - low) / 2], 3)


class OtherRecipes(RecipeTestCase):
    def assert_exponential_fit(self, x, y):
        code = get_recipe_code("Fit a power law")
        *_, c, k, x0 = run_recipe(code, {EXPONENTIAL_DATA: "data"}, data=(x, y))
        logs = list(map(math.log, y))
        slope, log_c = statistics.linear_regression([v - 2018 for v in x], logs)
        self.assert_close([c, k, x0], [math.exp(log_c), slope, 2018], 4)

    def test_an_exponential_that_rises_or_falls(self):
        rising = [120, 190, 310, 480, 790, 1250]
        for y in rising, rising[::-1]:
            self.assert_exponential_fit(range(2018, 2024), y)

    def test_arrhenius_plot_with_no_offset_gives_the_frequency_factor(self):
        x = [1 / T for T in (298, 308, 318, 328, 338)]
        rates = [4.2e13 * math.exp(-12_400 * xi) for xi in x]
        replacements = {EXPONENTIAL_DATA: "data", "min(x)": "0"}
        *_, c, k, _ = run_recipe(
            get_recipe_code("Fit a power law"), replacements, data=(x, rates)
        )
        self.assert_close([c, k], [4.2e13, -12_400], 4)

    @unittest.skipUnless(pd, "needs pandas")
    def test_an_exponential_in_a_filtered_table(self):
        table = pd.DataFrame({"x": range(2016, 2022), "y": [0, 0, 12, 19, 31, 48]})
        table = table[table["y"] > 0]
        self.assert_exponential_fit(table["x"], table["y"])

    @unittest.skipUnless(pd, "needs pandas")
    def test_counts_in_a_sorted_table(self):
        table = pd.DataFrame({"x": [1, 2, 0], "y": [1, 4, 1], "n": [4, 1, 1]})
        table = table.sort_values("x")
        code = get_recipe_code("Use counts") + "print(result.a, result.b, result.dof)"
        replacements = {"[0, 1, 2], [1, 1, 4], [1, 4, 1]": "table.x, table.y, table.n"}
        self.assertEqual(run_recipe(code, replacements, table=table), [1.5, 0, 4])

    def test_missing_category_behaves_as_the_page_says(self):
        code = get_recipe_code("Use categories") + "print(int(base == ''), len(others))"
        replacements = {'"Tokyo", "Tokyo"': '"Tokyo", missing'}
        for missing in None, math.nan:
            self.assertRaises(
                TypeError, run_recipe, code, replacements, missing=missing
            )
        self.assertEqual(run_recipe(code, replacements, missing=""), [1, 3])

    def test_polynomial_converts_each_x_once(self):
        code = get_recipe_code("Fit a polynomial")
        converter = Mock(wraps=Fraction)
        run_recipe(code, {"from fractions import Fraction\n": ""}, Fraction=converter)
        self.assertEqual(converter.call_count, 5)

    def test_a_correlation_of_any_scale_sign_and_strength(self):
        for y in (9, 4, 2), (1, 9, 1.00001), (1, 2, 3.001):
            for scale in 1e-100, 1e100:
                data = [[scale * v for v in u] for u in ((1, 2, 3), y)]
                replacements = {"[1, 2, 3], [2, 4, 9]": "data"}
                printed = run_recipe(
                    get_recipe_code("Get the correlation"), replacements, data=data
                )
                self.assert_close(printed, [statistics.correlation((1, 2, 3), y)])

    def test_the_unmodified_rent_example(self):
        area, minutes, b = fit_rent_lines()
        expected = [
            f"rent = {area:.8g} * area {minutes:+.8g} * minutes {b:+.8g}",
            "45 square metres, 8 minutes away: "
            f"{45 * area + 8 * minutes + b:.6g} thousand yen",
        ]
        self.assertEqual(run_python(EXAMPLES / "rent.py").splitlines(), expected)

    def test_the_rent_example_at_a_small_scale(self):
        code = (EXAMPLES / "rent.py").read_text(encoding="utf-8")
        *actual, _, _, rent = run_recipe(
            code, {"fit(X, y)": "fit(X, [v / 1e9 for v in y])"}
        )
        area, minutes, b = expected = [c / 1e9 for c in fit_rent_lines()]
        self.assert_close(actual, expected)
        self.assert_close([rent], [45 * area + 8 * minutes + b], 6)
