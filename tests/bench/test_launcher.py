"""`indybench exec` reads its command line as `java` does."""

import subprocess
import sys

import pytest

MAIN = """
package demo;

public class Main {
    public static void main(String[] arguments) {
        System.out.println(java.util.List.of(arguments) + " " + System.getProperty("key"));
        assert arguments.length > 0;
        System.exit(arguments.length);
    }
}
"""


@pytest.fixture(scope="module")
def folder(javac, jdk, tmp_path_factory):
    """Holds the classes, and lib/main.jar."""
    source = tmp_path_factory.mktemp("source") / "Main.java"
    source.write_text(MAIN)
    classes = javac(source)
    (classes / "lib").mkdir()
    subprocess.run([jdk / "bin/jar", "cfe", "lib/main.jar", "demo.Main", "demo"], cwd=classes, check=True)
    return classes


@pytest.mark.parametrize(
    "arguments",
    [
        "demo.Main",
        "demo/Main -cp --count --help -Dkey=mine",
        "-Dkey=a=b -cp absent:lib/* demo.Main one",
        "-Dkey --class-path=lib/main.jar demo.Main",
        "-ea demo.Main",
        "-ea -da demo.Main",
        "-ea:demo... -da demo.Main",
        "-ea:... -ea:dem... -ea:demo demo.Main",
        "-da:demo.Main -ea:demo... demo.Main",
        "-cp absent -jar lib/main.jar -ea two",
        "-cp lib demo.Main",
        "-jar absent.jar",
        "-unknown demo.Main",
        "-cp",
    ],
)
def test_output_and_status_are_javas(cli, jdk, folder, arguments):
    theirs = subprocess.run(
        [jdk / "bin/java", *arguments.split()], cwd=folder, capture_output=True, text=True
    )
    ours = cli("exec", "--jdk", jdk, *arguments.split(), cwd=folder)
    assert (ours.stdout, ours.returncode, bool(ours.stderr)) == (
        theirs.stdout,
        theirs.returncode,
        bool(theirs.stderr),
    )


def test_counts_go_to_standard_error(cli, folder):
    done = cli("exec", "--count", "demo.Main", "one", cwd=folder)
    assert (done.stdout, done.returncode) == ("[one] null\n", 1)
    counts = {name: int(figure.replace(",", "")) for name, figure in map(str.split, done.stderr.splitlines())}
    assert counts["bytes"] > counts["objects"] > 0
    assert counts["bootstrap_calls"] >= 1


def test_it_waits_for_no_library_that_it_does_not_need(folder):
    command = [sys.executable, "-X", "importtime", "-m", "indybench", "exec", "demo.Main"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "indybench.core.vm" in imported
    assert not imported & {"click", "rich", "msgspec", "platformdirs", "subprocess", "zipfile"}
