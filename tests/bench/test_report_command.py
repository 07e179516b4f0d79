"""`indybench report` with more than one results file."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from indybench.bench.commands import command_line

SAVED = (Path(__file__).parents[1] / "reports/results-v1.json").read_text(encoding="utf-8")


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("new").mkdir()
    for name in ("a.json", "b.json", "new/c.json"):
        Path(name).write_text(SAVED, encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(command_line, ["report", *arguments])


@pytest.mark.parametrize(
    ("earlier", "name", "headline"),
    [
        (["a.json"], "comparison.html", "Nothing regressed or improved"),
        (["a.json", "b.json"], "history.html", "No benchmark changed over 3 runs"),
    ],
)
def test_several_runs_leave_the_last_ones_own_report_alone(report, earlier, name, headline):
    assert report(*earlier, "new/c.json").exit_code == 0
    assert {each.name for each in Path("new").iterdir()} == {"c.json", name}
    page = Path("new", name).read_text(encoding="utf-8")
    assert f"<h1>{headline}</h1>" in page
    assert page.index("<code>a.json</code>") < page.index("<code>new/c.json</code>")


def test_the_report_replaces_none_of_its_results(report):
    done = report("a.json", "b.json", "-o", "new/../a.json")
    assert (done.exit_code, Path("a.json").read_text(encoding="utf-8")) == (2, SAVED)
    assert "would replace a.json" in done.stderr
