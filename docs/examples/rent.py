"""Fit the rent of six made-up flats to their size and their walk to the station."""

from linreg import fit, predict

# One row per flat: square metres, minutes on foot.
X = [[20, 5], [25, 10], [30, 5], [35, 15], [40, 10], [50, 15]]
y = [68.5, 72.0, 87.5, 84.5, 101.0, 114.5]  # Thousands of yen a month.

a, b = fit(X, y)
print(f"rent = {a[0]:.8g} * area {a[1]:+.8g} * minutes {b:+.8g}")

[rent] = predict([[45, 8]], a, b)
print(f"45 square metres, 8 minutes away: {rent:.6g} thousand yen")
