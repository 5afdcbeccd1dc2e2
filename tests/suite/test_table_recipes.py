"""The CSV and DataFrame recipes fit a table correctly, or stop and show the cause."""

import csv
import io
import re
import tempfile
import unittest
from pathlib import Path

from tests import import_optional, require_packages
from tests.recipe_runner import (
    HEADER,
    LINES,
    PAGE,
    RecipeTestCase,
    fit_rent_lines,
    get_recipe_code,
    run_recipe,
)

pd, pa = import_optional("pandas"), import_optional("pyarrow")

# For each entry under "Where" on the page: the recipe's code, and its replacement.
EDIT_TEMPLATES = {
    "in `open`": ('encoding="utf-8-sig"', "{}"),
    "first inside `with`": ("as file:\n", "as file:\n    {}\n"),
    "as the reader": ("csv.reader(file, strict=True)", "{}"),
    "before the loop": ("\nfor row in rows:", "\n{}\nfor row in rows:"),
    "in `y`; likewise `X`": ("float(row[rent])", "{}"),
}
SHORT_LINE = "30,87.5,9"  # Under area,minutes,rent,volts, it omits its minutes.


def get_format_change(description):
    """Return the replacement that the page gives for the files of `description`."""
    [table_row] = re.findall(rf"^\| {description}.*", PAGE, re.MULTILINE)
    _, change, location = table_row.strip("| ").split(" | ")
    old, template = EDIT_TEMPLATES[location]
    return {old: template.format(change.split("`")[1])}


def append_column(heading, cells):
    """Return the lines of rent.csv with one more column."""
    return [f"{u},{cell}" for u, cell in zip([HEADER, *LINES], [heading, *cells])]


def replace_commas(lines, delimiter):
    return [line.replace(",", delimiter) for line in lines]


def run_csv_recipe(lines, change=None, encoding="utf-8"):
    """Return the coefficients that the recipe prints for a file of `lines`."""
    replacements = {'"docs/examples/rent.csv"': "path"} | (change or {})
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "rent.csv")
        path.write_text("\n".join(lines) + "\n", encoding=encoding)
        return run_recipe(get_recipe_code("Read a CSV"), replacements, path=path)


class CsvTestCase(RecipeTestCase):
    def assert_matches_clean_file(self, lines, change=None, encoding="utf-8"):
        self.assert_close(run_csv_recipe(lines, change, encoding), fit_rent_lines())

    def assert_stops_at(self, index, lines, change=None):
        """Assert that the error gives both cell counts, and shows lines[index]."""
        header, row = lines[0].split(","), lines[index].split(",")
        pattern = rf"\b{len(header)}\b.*\b{len(row)}\b.*{re.escape(str(row))}"
        self.assertRaisesRegex(ValueError, pattern, run_csv_recipe, lines, change)


class ValidFiles(CsvTestCase):
    def test_the_clean_file(self):
        for encoding in "utf-8", "utf-8-sig":
            self.assert_matches_clean_file([HEADER, *LINES], encoding=encoding)

    def test_blanks_in_an_unused_column(self):
        self.assert_matches_clean_file(
            append_column("memo", ["new", "", "old", "", "new", "old"])
        )

    def test_two_commas_at_the_end_of_every_line_and_a_line_of_commas(self):
        self.assert_matches_clean_file([line + ",," for line in [HEADER, *LINES, ",,"]])

    def test_a_note_beside_the_data(self):
        lines = [line + ",,," for line in [HEADER, *LINES]]
        lines[2] = "25,10,72.0,,slope,1.95"
        self.assert_matches_clean_file(lines)

    def test_a_repeated_heading(self):
        self.assert_matches_clean_file(append_column("rent", [1, 1, 1, 2, 2, 2]))

    def test_a_first_column_with_no_heading(self):
        self.assert_matches_clean_file(
            [f",{HEADER}", *(f"{i},{line}" for i, line in enumerate(LINES))]
        )

    def test_a_small_scale(self):
        lines = [line + "e-9" for line in LINES]
        self.assert_close(run_csv_recipe([HEADER, *lines]), fit_rent_lines(lines))

    def test_quoted_commas_and_line_breaks(self):
        self.assert_matches_clean_file(
            append_column("memo", ['"new, bright"', '"two\nlines"', "", "", "", ""])
        )


class InvalidFiles(CsvTestCase):
    def test_row_that_omits_an_inner_cell(self):
        for index in 1, 3, 6:
            lines = append_column("volts", [9] * 6)
            lines[index] = SHORT_LINE
            self.assert_stops_at(index, lines)

    def test_unquoted_thousands(self):
        last = [HEADER, *LINES[:4], "40,10,1,010", "50,15,1,145"]
        self.assert_stops_at(5, last)
        self.assert_stops_at(5, [line + ",," for line in last])
        self.assert_stops_at(1, [HEADER, "40,10,1,010", *LINES])

    def test_unquoted_thousands_in_every_row(self):
        lines = [f"{20 + i},{i % 2},1,0{i}0" for i in range(6)]
        self.assert_stops_at(1, [HEADER, *lines])

    def test_unquoted_thousands_before_a_blank_last_column(self):
        for indexes in [1], [3], [6], [1, 2], range(1, 7):
            lines = append_column("memo", [""] * 6)
            for i in indexes:
                lines[i] = "50,15,1,145,"
            self.assert_stops_at(indexes[0], lines)

    def test_unclosed_quote_with_each_reader(self):
        lines = append_column("memo", ["", "", "", "", '"new', ""])
        for delimiter, change in [
            (",", None),
            (";", get_format_change("Semicolons")),
            (", ", get_format_change("Spaces")),
        ]:
            with self.assertRaisesRegex(csv.Error, "end of data"):
                run_csv_recipe(replace_commas(lines, delimiter), change)

    def test_text_cell_is_shown_in_the_error(self):
        with self.assertRaisesRegex(ValueError, "'ask'"):
            run_csv_recipe([HEADER, *LINES[:3], "35,15,ask", *LINES[4:]])

    def test_unexpected_headings_are_shown_in_the_error(self):
        for first_heading, lines in [
            ("Area", [HEADER.title(), *LINES]),
            ("area;minutes;rent", replace_commas([HEADER, *LINES], ";")),
            ("Rents", ["Rents", HEADER, *LINES]),
        ]:
            with self.assertRaisesRegex(ValueError, f"headings.*'{first_heading}'"):
                run_csv_recipe(lines)


class FormatChanges(CsvTestCase):
    """Each change is applied as the page prints it, and where the page says."""

    def test_encodings(self):
        lines = append_column("備考", ["新築"] * 6)
        for description, encoding in ("Excel's plain", "cp932"), ("UTF-16", "utf-16"):
            self.assertRaises(UnicodeError, run_csv_recipe, lines, encoding=encoding)
            change = get_format_change(description)
            self.assert_matches_clean_file(lines, change, encoding)

    def test_title_line(self):
        lines = ["Rents", HEADER, *LINES]
        self.assert_matches_clean_file(lines, get_format_change("A title"))

    def test_delimiters(self):
        for description, delimiter in ("Semicolons", ";"), ("Spaces", ", "):
            lines = replace_commas([HEADER, *LINES], delimiter)
            self.assert_matches_clean_file(lines, get_format_change(description))

    def test_line_of_units(self):
        lines = [HEADER, "m2,min,kJPY", *LINES]
        self.assert_matches_clean_file(lines, get_format_change("Units"))

    def test_footer(self):
        lines = [HEADER, *LINES, "End of data"]
        self.assert_stops_at(-1, lines)
        self.assert_matches_clean_file(lines, get_format_change("A footer"))

    def test_comma_after_each_data_row(self):
        lines = [HEADER, *(line + "," for line in LINES)]
        change = get_format_change("A comma after")
        self.assert_stops_at(1, lines)
        self.assert_matches_clean_file(lines, change)
        self.assert_matches_clean_file([*lines[:-1], LINES[-1]], change)
        self.assert_stops_at(-1, [*lines, "40,10,1,010"], change)

    def test_rows_that_omit_trailing_blank_cells(self):
        change = get_format_change("Rows that omit")
        for memos in ["new", ""] * 3, ["", "new"] * 3, [""] * 6:
            lines = [line.rstrip(",") for line in append_column("memo", memos)]
            self.assert_stops_at(1 + memos.index(""), lines)
            self.assert_matches_clean_file(lines, change)
            self.assert_stops_at(-1, [*lines, "40,10,1,010,new"], change)

    def test_commas_in_quoted_numbers(self):
        for description, text in [
            ("Decimal commas", "1.068,5"),
            ("Commas between", "1,068.5"),
        ]:
            lines = [HEADER, "0,0,0", "0,1,2", f'1,0,"{text}"']
            actual = run_csv_recipe(lines, get_format_change(description))
            self.assertEqual(actual, [1068.5, 2, 0])

    def test_blank_cell_raises_unless_its_row_is_filtered(self):
        [filter_code] = re.findall(r"before `X`:\s`(.*)`", PAGE)
        change = {"\nX = ": f"\n{filter_code}\nX = "}
        for incomplete_line in "45,,99", "45,8,":
            lines = [HEADER, incomplete_line, *LINES]
            self.assertRaises(ValueError, run_csv_recipe, lines)
            self.assert_matches_clean_file(lines, change)


@unittest.skipUnless(pd, "needs pandas")
class DataFrame(RecipeTestCase):
    def test_only_a_missing_value_in_a_used_column_drops_its_row(self):
        memo_column = {"pd.DataFrame({": "pd.DataFrame({'memo': ['new'] + [None] * 6,"}
        for replacements in {}, memo_column:
            n, *table = run_recipe(get_recipe_code("Use a DataFrame"), replacements)
            self.assertEqual(n, 6)
            # The coefficient is the first of each term's six numbers.
            self.assert_close(table[::6], fit_rent_lines())

    @require_packages(pa)
    def test_only_the_pyarrow_engine_rejects_short_and_long_rows(self):
        for first_line in SHORT_LINE, "40,10,1,010,9":
            header, *lines = append_column("volts", [9] * 6)
            content = "\n".join([header, first_line, *lines]).encode()
            self.assertEqual(len(pd.read_csv(io.BytesIO(content))), 7)
            with self.assertRaisesRegex(ValueError, first_line):
                pd.read_csv(io.BytesIO(content), engine="pyarrow")
