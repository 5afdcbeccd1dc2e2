"""Run the code that docs/recipes.md prints, and compare the numbers in its output."""

import contextlib
import doctest
import io
import re
import unittest

from tests import ROOT
from tests.reference import fit_by_projection

EXAMPLES = ROOT / "docs" / "examples"
PAGE = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
HEADER, *LINES = (EXAMPLES / "rent.csv").read_text(encoding="ascii").splitlines()
NUMBER = r"(?<![\w.])-?\d+\.?\d*(?:e[-+]\d+)?"


def get_recipe_code(heading):
    """Return the code of the recipe whose heading starts with `heading`."""
    [section] = (part for part in PAGE.split("\n## ") if part.startswith(heading))
    return "".join(u.source for u in doctest.DocTestParser().get_examples(section))


def run_recipe(code, replacements, **names):
    """Apply `replacements` to `code`, run it, and return the numbers that it prints."""
    for old, new in replacements.items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, names)
    return [float(text) for text in re.findall(NUMBER, output.getvalue())]


def fit_rent_lines(lines=LINES):
    rows = [list(map(float, line.split(","))) for line in lines]
    a, b = fit_by_projection([row[:2] for row in rows], [row[2] for row in rows])
    return [*a, b]


class RecipeTestCase(unittest.TestCase):
    def assert_close(self, actual, expected, digits=8):
        """Compare numbers that were printed to `digits` significant digits."""
        for p, q in zip(actual, expected, strict=True):
            self.assertAlmostEqual(p, q, delta=abs(q) * 0.51 * 10 ** (1 - digits))
