"""Real regressions, and edits that change nothing, each get the right verdict and cause."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from junitparser import JUnitXml

DIFF = (Path(__file__).parent / "java/pairs.diff").read_text().splitlines()


def version(dropped):
    return "\n".join(line[1:] for line in DIFF if not line.startswith(dropped))


AFTER = version("-")
PAIRS = {
    match["name"]: match
    for match in re.finditer(
        r"// (?P<state>\w+)(?P<only>, only)?(: (?P<cause>.*))?\n +public static class (?P<name>\w+)", AFTER
    )
}


@pytest.fixture(scope="module")
def cases(each_jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    for source, command, exit_code in ((version("+"), "accept", 0), (AFTER, "gate --junit out.xml", 1)):
        (folder / "Pairs.java").write_text(source)
        arguments = [
            sys.executable,
            "-m",
            "indybench",
            *command.split(),
            "Pairs.java",
            "--jdk",
            each_jdk.home,
        ]
        done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
        assert done.returncode == exit_code, done.stdout + done.stderr
    [suite] = JUnitXml.fromfile(str(folder / "out.xml"))
    assert suite.tests == len(PAIRS) >= 30
    return {case.classname.removeprefix("pairs.Pairs."): case for case in suite}


@pytest.mark.parametrize("name", PAIRS)
def test_the_verdict_and_its_cause(cases, name):
    pair, case = PAIRS[name], cases[name]
    if pair["state"] != "regressed":
        assert case.is_passed, case.result[0].text
        assert (case.system_out or "same").partition("\n")[0] == pair["state"]
        return
    [failure] = case.result
    line = AFTER.count("\n", 0, AFTER.find("// here", pair.end())) + 1
    cause = pair["cause"].replace("@", f"Pairs.java:{line}")
    causes = [each for each in failure.text.splitlines() if re.match(r"\+.*/op: ", each)]
    assert failure.type == "regressed"
    assert any(cause in each for each in causes), failure.text
    assert not pair["only"] or causes == [cause]
