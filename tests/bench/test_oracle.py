"""`bytes` is what HotSpot's interpreter allocates, to the byte."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from indybench import scenarios
from indybench.bench.classpath import join_class_path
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
    lines = [
        [b.class_name, b.method, b.plan.warmup, b.plan.measured, *map("=".join, b.params.items())]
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


@pytest.mark.parametrize("target", [*scenarios.GROUPS, "ordinary"])
def test_bytes_equal_hotspots(target, java, javac):
    suite = prepare(Settings(targets=[target if target in scenarios.GROUPS else java / target]), Progress())
    with Measurement(suite, Progress()) as measurement:
        measurement.count({})
        benchmarks = measurement.results.benchmarks
    assert {b.id: b.error for b in benchmarks if b.status != "ok"} == {}

    # In both orders, so that HotSpot's agreement with itself is not owed to the same history.
    oracle = javac(java / "oracle", class_path=suite.class_path)
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(
            lambda each: ask_hotspot(suite, oracle, each), [benchmarks, benchmarks[::-1]]
        )
    assert first == second, "HotSpot disagrees with itself, so these benchmarks cannot be checked"
    assert {b.id: b.totals.bytes for b in benchmarks} == first
