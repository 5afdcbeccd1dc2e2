"""The output of `explain` is parsed and recalculated, as a student would check it."""

import random
import re
import unittest
from decimal import Decimal
from fractions import Fraction as F
from unittest.mock import patch

from linreg import CollinearityError, explain, moment_matrix
from tests.reference import draw_points, fit_by_projection, solve_by_projection

NUMBER = r"\d+(?:/\d+|(?:\.\d+)?(?:e[-+]?\d+)?)"


def evaluate_formula(formula):
    return eval(re.sub(NUMBER, lambda match: f"F('{match[0]}')", formula))


def replay_solutions(text):
    """Yield the solution by each method in `text`, from the printed numbers alone."""
    text = re.sub(r"\n {8}(?=\S)(?![ab]\d? )", " ", text)  # Join wrapped lines.
    tables, steps = [], []
    for block in text.split("\n\n"):
        if rows := re.findall(r"^R\d \[(.*)\]$", block, re.MULTILINE):
            tables.append([list(map(F, row.replace("|", "").split())) for row in rows])
        if operations := re.findall(r"<- R(.) (.) (\S+) \* R(.)", block):
            steps.append(operations)
    for start, rows in enumerate(map(list, tables)):
        for i, sign, factor, k in (step for group in steps[start:] for step in group):
            i, k, factor = int(i) - 1, int(k) - 1, F(sign + factor)
            rows[i] = [u + factor * p for u, p in zip(rows[i], rows[k])]
        c = []
        for i, row in reversed(list(enumerate(rows))):
            known = sum(u * p for u, p in zip(row[i + 1 :], c))
            c.insert(0, (row[-1] - known) / row[i])
        yield c

    # Back substitution, M^-1 v, and any Eqs. (2) and (3).
    for start, order in (r"R\d: \w+", -1), (r"[ab]\d?", 1), (r"Eq. \([23]\).*", 1):
        lines = re.findall(rf"^{start} = (.+) = (\S+)$", text, re.MULTILINE)[::order]
        if lines or "Eq" not in start:
            yield [evaluate_formula(formula) for formula, _ in lines]
            yield [F(result) for _, result in lines]


def parse_derivatives(text):
    return [F(total) for total in re.findall(r"dI/d.* = (\S+)", text)]


def draw_typed_problem(rng):
    n, start = rng.randint(6, 14), rng.randint(1990, 2015)
    generators = [
        lambda i: start + i,
        lambda i: 200 + 10 * i + rng.randint(-12, 12),
        lambda i: round(rng.uniform(1, 99), 2),
        lambda i: round(1.5 + 0.3 * i + rng.gauss(0, 0.4), 1),
        lambda i: rng.randint(10, 90) * 1000,
    ]
    generators = rng.sample(generators, rng.randint(1, 3))
    X = [[draw_value(i) for draw_value in generators] for i in range(n)]
    return X, [round(6 + i + rng.gauss(0, 2), 1) for i in range(n)]


class Replay(unittest.TestCase):
    def test_printed_decimals_reproduce_the_solution_to_four_digits(self):
        rng = random.Random(1)
        for _ in range(120):
            (X, y), intercept = draw_typed_problem(rng), rng.random() < 0.85
            text = explain(X, y, intercept=intercept)
            solution = solve_by_projection(X, y, intercept)
            for replay in replay_solutions(text):
                for actual, c in zip(replay, solution, strict=True):
                    self.assertLessEqual(abs(actual - c), (abs(c) or 1) / 20_000, text)

    def test_printed_fractions_reproduce_the_solution_exactly(self):
        rng, variable_counts = random.Random(1), set()
        for _ in range(150):
            m = rng.randint(1, 4)
            X = [[rng.randint(-1, 1) for _ in range(m)] for _ in range(m + 2)]
            y = [rng.randint(0, 9) for _ in X]
            try:
                text = explain(X, y)
            except CollinearityError:
                continue
            self.assertEqual(parse_derivatives(text), [0] * (m + 1))
            if not re.search(r"\d\.\d", text.split("\ny = ")[0]):
                variable_counts.add(m)
                self.assertEqual(
                    next(replay_solutions(text)), solve_by_projection(X, y)
                )
        self.assertEqual(variable_counts, {1, 2, 3, 4})

    def test_the_check_exposes_a_wrong_matrix(self):
        def make_wrong_matrix(X):
            M = moment_matrix(X)
            M[0][0] += 1
            return M

        with patch("linreg.regression.moment_matrix", make_wrong_matrix):
            text = explain([1, 2, 3], [2, 4, 9])
        # Now a = 7/5 and b = 11/5, so r = -8/5, -1, 13/5 and sum(x r) = 21/5.
        self.assertEqual(parse_derivatives(text), [F(-42, 5), 0])


class Text(unittest.TestCase):
    def test_one_variable_by_hand(self):
        text = explain([0.1, 0.2, 0.6], [0.11, 1, 2.19])
        self.assertIn("E[x] = 0.9 / 3 = 0.3\n", text)
        self.assertRegex(text, r"\n1 +-0\.2 +-0\.99 +0\.198 +0\.04\n")
        self.assertRegex(text, r"\nsum +0 +0 +0\.535 +0\.14\n")
        self.assertRegex(text, r"Cov\[x, x\] = .* = 0\.046666+7\n")
        self.assertNotRegex(text, r"\d/\d")

    def test_the_squared_error_by_hand(self):
        text = explain([1, 2, 3], [2, 4, 9])  # r = 1/2, -1, 1/2
        self.assertIn("I = sum(r * r) = 3/2\n", text)

    def test_through_the_origin_has_no_b(self):
        text = explain([1, 2, 3], [11, 10, 12], intercept=False)
        self.assertIn("a = (67/3) / (14/3) = 67/14", text)
        self.assertNotRegex(text, r"\bb\b|Cov")

    def test_result_is_a_str_whose_repr_is_the_text(self):
        text = explain([1, 2, 3], [2, 4, 9])
        self.assertIsInstance(text, str)
        self.assertEqual(repr(text), text)

    def test_tables_are_truncated_at_20_points(self):
        self.assertNotIn("...", explain(range(101, 121), range(501, 521)))
        text = explain(range(101, 122), range(501, 522))
        self.assertRegex(text, r"\n20 +120 +520\n\.\.\. ")
        self.assertEqual(text.count("\n..."), 3)
        self.assertRegex(text, r"\nsum +0 +0 +770 +770\n")  # Of all 21 points.

    def test_points_are_numbered_and_in_full(self):
        x = [0.1 + 0.2, 2 / 3, 1.0]
        for y, expected_text in [
            ([1, 2, 10**20 + 1], "100000000000000000001"),
            ([1, 2, F(1, 3)], "1/3"),
            ([1, 2, 68.5], "68.5"),
            ([1, 2, Decimal("0.12345678901234567891")], "0.12345678901234567891"),
        ]:
            table = explain(x, y).split("\n\n")[1]
            self.assertEqual(
                [line.split() for line in table.splitlines()[1:]],
                [
                    ["1", str(x[0]), "1"],
                    ["2", str(x[1]), "2"],
                    ["3", "1", expected_text],
                ],
            )

    def test_fraction_in_a_division_is_parenthesized(self):
        for x, y in ([1, 2, 3, 4, 5], [1, 2, 2, 3, 3.5]), ([F(1, 5), 1], [1, 2]):
            text = explain(x, y)
            self.assertIn(") / ", text)
            self.assertNotRegex(text, r"/\d+ / | / \d+/")

    def test_empty_sections_and_steps_are_omitted(self):
        text = explain([[1, 0], [2, 1], [3, 0], [4, 1]], [4, 7, 6, 13])
        self.assertNotRegex(text, r"rounded|first 20| 0 \* R|a2 column")
        self.assertEqual(text.count("R1 ["), 2)
        for text in explain([-1, 0, 1], [1, 2, 4]), explain([1], [2], intercept=False):
            self.assertNotIn("Elimination", text)
            numbers = re.findall(r"^(\d)\. ", text, re.MULTILINE)
            self.assertEqual("".join(numbers), "12345678"[: len(numbers)])

    def test_short_fractions_are_kept_in_the_steps(self):
        self.assertNotIn("rounded", explain([1], [99_999], intercept=False))
        self.assertIn("rounded", explain([1], [100_000], intercept=False))

    def test_short_exact_solution_is_printed_after_decimal_steps(self):
        X, y = [[13, 2], [27, 5], [31, 3], [44, 9], [52, 4]], [4, 7, 6, 13, 9]
        text = explain(X, y)
        self.assertIn("rounded", text)
        for name, c in zip(["a1", "a2", "b"], solve_by_projection(X, y)):
            self.assertIn(f"\n{name} = {c}\n", text)
        self.assertIn("/1000003", explain([1_000_003], [999_983], intercept=False))
        self.assertNotIn("/1000003", explain([1_000_003], [999_999], intercept=False))

    def test_any_fit_gives_its_equation_in_ascii(self):
        rng = random.Random(2)
        for m in 1, 5, 6, 20:
            X, y = draw_points(rng, m + 30, m)
            text, (a, b) = explain(X, y), fit_by_projection(X, y)
            equation = re.search(r"^y = (.*?)\n\n", text, re.MULTILINE | re.DOTALL)[1]
            numbers = re.sub(r"\s|\*\s+x\d*", "", equation)
            printed = re.findall(rf"[-+]?{NUMBER}", numbers)
            self.assertEqual(list(map(float, printed)), [*a, b])
            self.assertEqual(parse_derivatives(text), [0] * (m + 1) * (m < 6))
            self.assertTrue(text.isascii())
