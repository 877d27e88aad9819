"""Plays many games and plots how the scores of winners and losers are spread. It needs Matplotlib.

python examples/score_plot.py scores.png
"""

import sys

import matplotlib.pyplot as plt

import boardsim

result = boardsim.simulate("azul", agents="greedy", games=200_000, per_game=True)
scores, won = result.columns["scores"], result.columns["winners"]

figure, axes = plt.subplots(figsize=(6, 3.5), layout="constrained")
bins = range(scores.max() + 2)
axes.hist(scores[won], bins, alpha=0.7, color="#0072b2", label="winners")
axes.hist(scores[~won], bins, alpha=0.7, color="#e69f00", label="losers")
axes.set(xlabel="Final score", ylabel="Players", title=f"{result.games:,} games of greedy Azul")
axes.legend()
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "scores.png")
print(f"Winners average {scores[won].mean():.1f} points, and losers {scores[~won].mean():.1f}.")
