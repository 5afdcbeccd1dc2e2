"""Tables are aligned by display width, in which a full-width character counts twice."""

import unittest

from linreg import summary
from linreg._reports.formatting import format_table

# Each name, and its display width.
WIDTHS = {
    "面積": 4,  # Wide.
    "ＧＤＰ（円）": 12,  # noqa: RUF001 (full-width forms of ASCII characters)
    "ﾔﾁﾝ": 3,  # Half-width katakana.
    "駅まで_min": 10,
    "café": 4,
}


class DisplayWidth(unittest.TestCase):
    def test_first_column_is_padded_on_the_right(self):
        for name, width in WIDTHS.items():
            table = format_table([[name, "1"], ["x" * 14, "2"]])
            self.assertEqual(table.splitlines()[0], name + " " * (14 - width) + "  1")

    def test_other_columns_are_padded_on_the_left(self):
        for name, width in WIDTHS.items():
            table = format_table([["a", name], ["b", "1"]])
            self.assertEqual(table, f"a  {name}\nb  {' ' * (width - 1)}1")

    def test_summary_is_aligned_as_with_ascii_names_of_equal_width(self):
        for name, width in WIDTHS.items():
            actual, expected = (
                str(summary([1, 2, 3], [2, 4, 9], names=[u]))
                for u in (name, "x" * width)
            )
            self.assertEqual(actual.replace(name, "x" * width), expected)
