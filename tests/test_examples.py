import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
from PIL import Image

EXAMPLES = Path(__file__).parents[1] / "examples"


def printed_by(name, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / name, *arguments], text=True)


def test_a_simulation_with_a_plot(tmp_path):
    winners, losers = re.findall(r"\d+\.\d", printed_by("score_plot.py", tmp_path / "plot.png"))
    assert float(winners) > float(losers) > 30
    with Image.open(tmp_path / "plot.png") as picture:
        assert len(picture.getcolors(10_000)) > 10


def test_an_agent_in_a_match():
    assert float(re.search(r"takes ([\d.]+)%", printed_by("python_agent.py"))[1]) > 90


def test_a_trained_policy_beats_random():
    before, after = map(int, re.findall(r"(\d+)%", printed_by("train_policy.py")))
    assert 40 < before < 60
    assert after > 80


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(EXAMPLES / "analysis.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "rotate" in shown[0]["text/html"]
    assert any("application/vnd.plotly.v1+json" in each for each in shown)
    assert "'agents': ['skilled']" in shown[-1]["text/plain"]
