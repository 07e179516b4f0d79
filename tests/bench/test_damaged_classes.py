"""Truncated, corrupt, too new and stale classes give HotSpot's error. Other benchmarks are still measured."""

import re
import shutil
import subprocess

import pytest

import indybench
from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.progress import Progress

ERROR = re.compile(r"java\.lang\.\w+Error: .*")
HELPER = "class {name}Helper {{ static int field; static int answer() {{ return 0x7a5b + field; }} }}"
USER = """
public class {name} {{
    @org.openjdk.jmh.annotations.Benchmark
    public int use() {{ return {name}Helper.answer() + {name}Helper.field; }}
    public static void main(String[] args) {{ System.out.println(new {name}().use()); }}
}}
"""
DAMAGE = {
    "Intact": lambda data: data,
    "Empty": lambda data: b"",
    "Truncated": lambda data: data[: len(data) // 2],
    "Padded": lambda data: data + b"\0",
    "Text": lambda data: b"version https://git-lfs.github.com/spec/v1\n",
    "TooNew": lambda data: data[:6] + (200).to_bytes(2) + data[8:],
    "Preview": lambda data: data[:4] + b"\xff\xff" + data[6:],
    "BadDescriptor": lambda data: data.replace(b"()I", b"()Q"),
    "BadString": lambda data: data.replace(b"field", b"fi\xffld"),
    "Unverifiable": lambda data: data.replace(b"\x11\x7a\x5b", b"\x01\0\0"),  # null for a sipush
    "Renamed": lambda data: data.replace(b"RenamedHelper", b"AnotherHelper"),
    "MethodGone": lambda data: data.replace(b"answer", b"riddle"),
    "FieldGone": lambda data: data.replace(b"field", b"other"),
}


@pytest.fixture(scope="module")
def classes(each_jdk, tmp_path_factory):
    sources, classes = tmp_path_factory.mktemp("sources"), tmp_path_factory.mktemp("classes")
    for name in DAMAGE:
        (sources / f"{name}.java").write_text((USER + HELPER).format(name=name))
    options = "-proc:none", "-cp", pinned_jar(JMH_CORE, Progress()), "-d", classes
    subprocess.run([each_jdk.tool("javac"), *options, *sources.iterdir()], check=True)
    for name, damage in DAMAGE.items():
        helper = classes / f"{name}Helper.class"
        helper.write_bytes(damage(helper.read_bytes()))
    return classes


@pytest.fixture(scope="module")
def errors(each_jdk, classes):
    """The first line of what HotSpot says of each."""
    java = each_jdk.tool("java"), "-cp", classes
    runs = {name: subprocess.run([*java, name], capture_output=True, text=True) for name in DAMAGE}
    assert runs.pop("Intact").returncode == 0
    return {name: ERROR.search(done.stderr)[0] for name, done in runs.items()}


def test_exec(cli, each_jdk, classes, errors):
    runs = {name: cli("exec", "--jdk", each_jdk.home, "-cp", classes, name) for name in errors}
    assert {name: ERROR.search(done.stderr)[0] for name, done in runs.items()} == errors
    assert {done.returncode for done in runs.values()} == {1}


def test_preview_features_can_be_enabled(cli, each_jdk, classes):
    done = cli("exec", "--jdk", each_jdk.home, "--enable-preview", "-cp", classes, "Preview")
    assert done.stdout == f"{0x7A5B}\n"


def test_benchmarks(cli, each_jdk, classes, errors, tmp_path):
    own = shutil.copytree(classes, tmp_path / "classes")
    (own / "Lost.class").write_bytes((own / "Intact.class").read_bytes()[:-9])
    assert cli("run", own, "--jdk", each_jdk.home, "--counts-only").returncode == 2
    results = indybench.Results.load(tmp_path / "indybench-out/results.json")
    failures = {each.name: each.error for each in results.benchmarks if each.status != "ok"}
    assert [each.name for each in results.benchmarks if each.status == "ok"] == ["Intact.use"]
    assert {name: ERROR.search(failures[f"{name}.use"])[0] for name in errors} == errors
    assert "Lost.class: java.lang.ClassFormatError: Truncated class file" in failures["Lost"]


def test_what_the_verifier_loads_changes_no_count(write_benchmark):
    members = """
        static class Base {}
        static class Derived extends Base { static int count; }
        @Benchmark
        public Object cold() { return new Derived().toString() + java.util.List.of(1).stream().count(); }
    """
    neighbour = "Base neighbour(Derived derived) { return derived; }"
    neighbour += (
        "java.util.stream.BaseStream<?, ?> other(java.util.stream.Stream<?> stream) { return stream; }"
    )
    alone, beside = (
        indybench.run(write_benchmark(members + extra), counts_only=True).benchmarks[0]
        for extra in ("", neighbour)
    )
    assert alone.cold.classes_loaded > 2
    assert alone.cold == beside.cold
