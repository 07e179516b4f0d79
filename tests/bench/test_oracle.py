"""`bytes` is what HotSpot's interpreter allocates, to the byte."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import indybench
from indybench import scenarios
from indybench.bench.classpath import join_class_path
from indybench.bench.javac import compile_java
from indybench.bench.maven import fetch_dependencies
from indybench.bench.measurement import Measurement
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare

# The JDK's settings as our VM fixes them, and room for each benchmark to run without a collection.
HOTSPOT = (
    *(
        "-Xint",
        "-Xshare:off",
        "-XX:+UseSerialGC",
        "-Xms1g",
        "-Xmx1g",
        "-Xmn700m",
        "-XX:ActiveProcessorCount=4",
    ),
    *("-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC", "-Dfile.encoding=UTF-8"),
)


def ask_hotspot(suite, oracle, benchmarks):
    jmh_names = {case.id: case.jmh_name for case in suite.cases}
    lines = [
        [*jmh_names[b.id].rsplit(".", 1), b.plan.warmup, b.plan.measured, *map("=".join, b.params.items())]
        for b in benchmarks
    ]
    class_path = join_class_path([oracle, *suite.class_path])
    done = subprocess.run(
        [suite.jdk.tool("java"), *HOTSPOT, "-cp", class_path, "oracle.Oracle"],
        input="".join("\t".join(map(str, line)) + "\n" for line in lines),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return dict(zip((b.id for b in benchmarks), map(int, done.stdout.split()), strict=True))


@pytest.fixture(scope="module")
def oracle(java, javac, built_in_suite):
    return javac(java / "oracle", class_path=built_in_suite.class_path)


@pytest.mark.parametrize("group", scenarios.GROUPS)
def test_the_built_in_suite_allocates_what_it_does_on_hotspot(
    group, built_in_suite, built_in_results, oracle
):
    benchmarks = [each for each in built_in_results.benchmarks if each.name.startswith(f"{group}.")]
    assert_same_bytes(built_in_suite, oracle, benchmarks)


def test_library_code_allocates_what_it_does_on_hotspot(java, oracle):
    suite = prepare(Settings(targets=[java / "ordinary"]), Progress())
    assert_same_bytes(suite, oracle, count(suite))


def count(suite):
    with Measurement(suite, Progress()) as measurement:
        measurement.count({})
        return measurement.results.benchmarks


def assert_same_bytes(suite, oracle, benchmarks):
    assert benchmarks
    assert {b.id: b.error for b in benchmarks if b.status != "ok"} == {}

    # In both orders, so that HotSpot's agreement with itself is not owed to the same history.
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(
            lambda each: ask_hotspot(suite, oracle, each), [benchmarks, benchmarks[::-1]]
        )
    assert first == second, "HotSpot disagrees with itself, so these benchmarks cannot be checked"
    assert {b.id: b.totals.bytes for b in benchmarks} == first


@pytest.fixture(scope="module")
def shaded_jar(java, tmp_path_factory):
    project = shutil.copytree(java.with_name("project"), tmp_path_factory.mktemp("maven") / "project")
    subprocess.run(["mvn", "--batch-mode", "--quiet", "package"], cwd=project, check=True)
    return project / "target/benchmarks.jar"


@pytest.mark.slow
def test_a_shaded_jar_of_real_libraries_runs_unchanged(shaded_jar, each_jdk, java):
    suite = prepare(Settings(targets=[shaded_jar], jdk=each_jdk.home), Progress())
    benchmarks = count(suite)
    assert {b.id: b.error for b in benchmarks if b.status != "ok"} == {}
    assert len(benchmarks) == 21
    assert count(suite) == benchmarks

    # The oracle reads one thread's bytes.
    alone = [each for each in benchmarks if each.method != "pooled"]
    oracle = compile_java(each_jdk, [java / "oracle/Oracle.java"], [shaded_jar], Progress())
    assert_same_bytes(suite, oracle, alone)


@pytest.mark.slow
def test_work_in_pools_allocates_about_what_jmh_sees_on_all_threads(shaded_jar, each_jdk):
    """HotSpot differs from itself here by a few per cent, since waiting allocates."""
    jmh = "-jvmArgsAppend '-Xint -XX:ActiveProcessorCount=4' -wi 1 -w 1s -i 2 -r 1s"
    results = indybench.run(shaded_jar, pattern="(Eclipse|Coroutines).pooled", jdk=each_jdk.home, jmh=jmh)
    assert len(results.benchmarks) == 2
    for each in results.benchmarks:
        assert each.totals.bytes / each.plan.operations == pytest.approx(each.hotspot.bytes, rel=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("version", ["1.21", "1.37"])
def test_jmhs_own_samples_are_counted(version, each_jdk):
    samples, *needed = fetch_dependencies([f"org.openjdk.jmh:jmh-samples:{version}"])
    quick = r"Sample_(?!27|3[679])"  # those left out are only long
    settings = Settings(targets=[samples], class_path=needed, pattern=quick, jdk=each_jdk.home)
    benchmarks = count(prepare(settings, Progress()))
    assert len({each.class_name for each in benchmarks}) > 30
    assert not any("generated" in each.name for each in benchmarks)
    failed = {each.class_name.rpartition("_")[2] for each in benchmarks if each.status != "ok"}
    assert failed == ({"SecurityManager"} if each_jdk.release > 17 else set())  # as under JMH
