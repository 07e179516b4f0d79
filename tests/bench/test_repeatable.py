"""Counts, cold ones too, depend on the class files and the JDK build and on nothing else."""

import shutil
import subprocess
import zipfile

import pytest

import indybench
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare


@pytest.fixture(scope="module")
def classes(java):
    return prepare(Settings(targets=[java / "chance"]), Progress()).class_path[0]


@pytest.fixture(scope="module")
def reference(classes):
    results = indybench.run(classes, counts_only=True, jobs=1)
    assert {b.id: b.error for b in results.benchmarks if b.status != "ok"} == {}
    return results


@pytest.fixture
def check(cli, reference, tmp_path):
    def run_and_compare(*arguments, **environment):
        done = cli("run", "--counts-only", "-o", tmp_path / "out", *arguments, **environment)
        assert done.returncode == 0, done.stdout + done.stderr
        results = indybench.Results.load(tmp_path / "out/results.json")
        found = {b.id: b for b in results.benchmarks if b.name.startswith("chance.")}
        assert found
        assert found == {b.id: b for b in reference.benchmarks if b.id in found}
        assert results.invoke_startup == reference.invoke_startup
        return found

    return run_and_compare


@pytest.fixture(scope="module")
def jar(classes, jdk, tmp_path_factory):
    jar = tmp_path_factory.mktemp("jar") / "chance.jar"
    subprocess.run([jdk / "bin/jar", "cf", jar, "-C", classes, "."], check=True)
    return jar


def test_parallel_jobs(check, classes):
    check(classes, "-j", 8)


def test_parallel_jobs_that_read_one_jar(check, jar):
    check(jar, "-j", 8)


def test_a_filter(check, classes):
    assert len(check(classes, "-k", "Random|threads")) == 3


def test_other_benchmarks_that_run_first(check, classes, java):
    check(java / "exact", classes)


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_with_spaces_and_korean(check, classes, jar, tmp_path, packed):
    folder = tmp_path / "벤치 마크 100%"
    shutil.copytree(jar.parent if packed else classes, folder)
    check(jar.name if packed else ".", cwd=folder)


def test_sources_and_cache_in_such_a_folder_under_an_ascii_locale(check, java, classes, tmp_path):
    folder = shutil.copytree(java / "chance", tmp_path / "소스 코드")
    shutil.copytree(classes.parents[1] / "maven/org/openjdk", tmp_path / "캐 시/maven/org/openjdk")
    check(folder, LC_ALL="C", INDYBENCH_CACHE=tmp_path / "캐 시")


@pytest.mark.parametrize(("locale", "zone"), [("tr_TR.UTF-8", "Asia/Seoul"), ("de_DE.ISO-8859-1", "EST5EDT")])
def test_locale_time_zone_and_environment(check, classes, locale, zone):
    check(classes, LC_ALL=locale, LANG=locale, TZ=zone, PYTHONHASHSEED=len(zone))


def test_a_longer_class_path(check, classes, jar, tmp_path):
    for number in range(20):
        (tmp_path / f"empty{number}").mkdir()
        shutil.copy(jar, tmp_path / f"copy{number}.jar")
    with zipfile.ZipFile(tmp_path / "odd.jar", "w") as odd:
        odd.writestr("META-INF/MANIFEST.MF", "Multi-Release: true\nClass-Path: a.jar\n\nName: a/\nOdd: c\n")
        odd.writestr("META-INF/versions/11/한글", "")
    check(classes, "-cp", "*", *(f"--class-path=empty{number}" for number in range(20)))


def test_another_folder_for_temporary_files_which_is_left_empty(check, classes, tmp_path):
    (folder := tmp_path / "a temporary folder").mkdir()
    check(classes, "-k", "fileLeftBehind", TMPDIR=folder)
    assert list(folder.iterdir()) == []


def test_more_work_in_set_up(check, classes):
    # SecureRandom looks up so many properties that one collides with the new key.
    check(classes, "-Dextra.work=1500000", "-k", "^(?!.*(entropy|fileLeftBehind))")


def test_the_baseline_is_the_same_to_the_byte(cli, classes, jar, tmp_path):
    cli("accept", classes, "--baseline", "one.json")
    cli("accept", jar, "--baseline", "two.json", "-j", 3, LC_ALL="C", TZ="Asia/Seoul")
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "two.json").read_bytes()
