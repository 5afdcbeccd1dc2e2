"""Draw the walkthrough's figures into docs/figures. Needs `pip install ".[plot]"`."""

import sys
from fractions import Fraction
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

import matplotlib
from matplotlib.figure import Figure

import linreg
import plain_floats
from nist import count_correct_digits

x, y = [1, 2, 3, 4], [4, 7, 6, 13]  # The walkthrough's points.

# Mid tones on a transparent background, legible on light and dark pages.
GREY, BLUE, ORANGE = "#7a818a", "#2f81f7", "#d9690d"
STYLE = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], GREY),
    **dict.fromkeys(["xtick.color", "ytick.color"], GREY),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 12,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "linreg",  # The same file on every run.
}


def draw_residuals(axes):
    a, b = linreg.simple_fit(x, y)
    x_limits = [0.5, 4.5]
    axes.plot(x, y, "o", color=GREY, markersize=8, zorder=3, label="points")
    axes.plot(
        x_limits,
        linreg.predict(x_limits, a, b),
        color=BLUE,
        label=f"y = {a:g}x + {b:g}",
    )
    axes.vlines(x, y, linreg.predict(x, a, b), ORANGE, linewidth=2.5, label="residuals")
    axes.set(xlabel="x", ylabel="y", xticks=x)
    axes.legend()


def draw_contours(axes):
    a, b = linreg.simple_fit(x, y)
    slopes = [a + k / 16 for k in range(-40, 41)]
    intercepts = [b + k / 6 for k in range(-40, 41)]
    I = [[linreg.squared_error(x, y, p, q) for p in slopes] for q in intercepts]
    lines = axes.contour(slopes, intercepts, I, [14, 22, 40, 100, 300], colors=BLUE)
    axes.clabel(lines, fontsize=10)
    label = f"minimum: I({a:g}, {b:g}) = {linreg.squared_error(x, y, a, b):g}"
    axes.plot(a, b, "o", color=ORANGE, label=label)
    axes.set(xlabel="slope a", ylabel="intercept b")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1))


def draw_offsets(axes):
    exact_slope = 26  # Ten times the walkthrough's 2.6, since x is in tenths.

    def count_slope_digits(fit, offset):
        try:
            a, _ = fit([[float(offset + Fraction(v, 10))] for v in x], y)
        except ZeroDivisionError:
            return 0
        return count_correct_digits(a, [exact_slope])

    offsets = [10**k for k in range(13)]
    for name, fit, color, marker in [
        ("linreg", linreg.fit, BLUE, "o"),
        ("plain floats", plain_floats.fit, ORANGE, "s"),
    ]:
        digit_counts = [count_slope_digits(fit, offset) for offset in offsets]
        axes.semilogx(offsets, digit_counts, color=color, marker=marker, label=name)
    axes.set(xlabel="offset added to x", ylabel="correct digits of a")
    axes.set_yticks([0, 5, 10, 15])
    axes.legend(loc="center right")


def main():
    matplotlib.rcParams.update(STYLE)
    for draw_figure in draw_residuals, draw_contours, draw_offsets:
        figure = Figure(figsize=(6, 3.6), layout="constrained")
        draw_figure(figure.subplots())
        name = draw_figure.__name__.removeprefix("draw_")
        path = Path(__file__).with_name("figures") / f"{name}.svg"
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(path, transparent=True, metadata=metadata)


if __name__ == "__main__":
    main()
