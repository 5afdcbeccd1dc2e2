"""Every example in the modules and the pages runs as shown."""

import contextlib
import doctest
import importlib
import importlib.util
import io
import os
import re
import unittest

import linreg
from tests import ROOT
from tests.suite.test_edits import evaluate_after_edit

DOCS = ROOT / "docs"
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
}


# A block of code, and then whole lines of what it prints.
CODE_AND_OUTPUT = re.compile(r"```python\n([^`]*)```\s+```text\n([^`]*)```")


def assert_prints(code, lines, namespace):
    # Use a copy of the namespace, since `python -m doctest` does not see this block.
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, dict(namespace))
    assert f"\n{lines}" in f"\n{output.getvalue()}", output.getvalue()


def to_doctest_example(block):
    return f">>> assert_prints({block[1]!r}, {block[2]!r}, globals())\n"


class Examples(unittest.TestCase):
    """A test for each docstring, page and recipe, skipped if it lacks a package."""

    def assert_examples_pass(self, name, text, namespace):
        for package in re.findall(r">>> import (\w+)", text):
            if not importlib.util.find_spec(package):
                self.skipTest(f"needs {package}")
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(ROOT)  # The recipes read files from there.
        examples = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
        report = io.StringIO()
        runner = doctest.DocTestRunner(verbose=False)
        result = runner.run(examples, out=report.write)
        self.assertEqual(result.failed, 0, report.getvalue())


def add_examples(name, text, namespace):
    """Add a test method for any examples in `text`. pytest ignores `load_tests`."""

    def test_examples(self):
        self.assert_examples_pass(name, text, namespace)

    if ">>>" in text:
        test_examples.__doc__ = name
        setattr(Examples, "test_" + re.sub(r"\W+", "_", name), test_examples)


def add_docstrings():
    modules = ["docs.plain_floats"]
    for path in sorted((ROOT / "src").rglob("*.py")):
        parts = path.relative_to(ROOT / "src").with_suffix("").parts
        modules.append(".".join(parts).removesuffix(".__init__"))
    for module in map(importlib.import_module, modules):
        for test in doctest.DocTestFinder().find(module):
            add_examples(test.name, test.docstring, test.globs)


def add_pages():
    for page, text in PAGES.items():
        text = CODE_AND_OUTPUT.sub(to_doctest_example, text)
        # Each recipe runs in its own namespace, and any other page in one.
        for part in text.split("\n## ") if page.name == "recipes.md" else [text]:
            heading = part.splitlines()[0]
            add_examples(
                f"{page.name} {heading}", part, {"assert_prints": assert_prints}
            )


add_docstrings()
add_pages()


def find_code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


class Docs(unittest.TestCase):
    def test_the_exercises_that_edit_the_source(self):
        covariance_edit, pivot_edit = (
            [line[1:] for line in edit.splitlines()]
            for edit in find_code_blocks(DOCS / "walkthrough.md", "diff")
        )
        call = "covariance(*(p := ([1, 2, 3, 4], [4, 7, 6, 13]))), simple_fit(*p)"
        self.assertEqual(
            evaluate_after_edit("moments.py", *covariance_edit, call), "13/3 (2.6, 1.0)"
        )
        call = "*gauss.solve([[0, 1, 1], [1, 2, 1], [3, 1, 1]], [5, 8, 8])"
        self.assertEqual(evaluate_after_edit("gauss.py", *pivot_edit, call), "1 2 3")

    def test_printed_text_is_checked_and_has_no_doctest_marks(self):
        for text in PAGES.values():
            self.assertEqual(len(CODE_AND_OUTPUT.findall(text)), text.count("```text"))
            self.assertNotRegex(text, "<BLANKLINE>|# doctest")

    def test_both_walkthroughs_have_the_same_examples_and_formulas(self):
        for language in "pycon", "python", "text", "math", "diff":
            english_blocks = find_code_blocks(DOCS / "walkthrough.md", language)
            self.assertTrue(english_blocks)
            self.assertEqual(
                find_code_blocks(DOCS / "walkthrough.ja.md", language), english_blocks
            )

    def test_exercise_answers_have_no_math_and_commands_no_comments(self):
        # GitHub may not render the math, and zsh parses a comment as arguments.
        for page, text in PAGES.items():
            for answer in re.findall(r"<details>.*?</details>", text, re.DOTALL):
                self.assertNotRegex(answer, r"\$|```math")
            self.assertNotIn("#", "".join(find_code_blocks(page, "sh")))

    def test_the_changelog_starts_at_this_version(self):
        latest_version = re.search(r"## (.*)", PAGES[DOCS / "changelog.md"])[1]
        self.assertEqual(latest_version, linreg.__version__)

    def test_every_relative_link_resolves(self):
        for page, text in PAGES.items():
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = (page.parent / path).resolve() if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, list_anchors(target))

    def test_every_public_name_has_an_example_and_is_in_the_package_docstring(self):
        for module in linreg, linreg.gauss:
            for name in set(module.__all__) - {"SingularMatrixError"}:
                self.assertIn(">>>", getattr(module, name).__doc__, name)
                self.assertIn(name, linreg.__doc__)
