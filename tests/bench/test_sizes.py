"""Input past a limit is refused by name, with little memory and processor time."""

import os
import resource
import struct
import subprocess
import sys
import zipfile

import pytest

from indybench import Results

MEGABYTE = 1 << 20
PLAIN = "@Benchmark public void plain() {}"
HEADER = '{"format": "indybench-results", "version": 1, "more": '


@pytest.fixture
def capped(tmp_path):
    """Runs the command with 400 MB of data and 20 seconds of processor time. Gives its status and output."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    def run(*arguments):
        command = [sys.executable, "-m", "indybench", *arguments]
        done = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        return done.returncode, done.stdout + done.stderr

    return run


def sparse(path, megabytes):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(megabytes * MEGABYTE)


def jar(path, names, *, claims, megabytes=0, method=zipfile.ZIP_DEFLATED, flags=0):
    """Each file holds this many megabytes of zeros, and the directory says that it holds `claims` bytes."""
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as file:
                for _ in range(megabytes):
                    file.write(bytes(MEGABYTE))
            archive.getinfo(name).file_size = claims
            archive.getinfo(name).flag_bits |= flags


def nested_annotation(depth):
    """A class whose one method has an annotation of arrays in arrays."""
    texts = [
        b"A",
        b"java/lang/Object",
        b"m",
        b"()V",
        b"RuntimeVisibleAnnotations",
        b"Lorg/openjdk/jmh/annotations/Benchmark;",
    ]
    pool = b"".join(struct.pack(">BH", 1, len(text)) + text for text in texts) + b"\7\0\1\7\0\2"
    body = struct.pack(">4H", 1, 6, 1, 3) + b"[\0\1" * depth + b"s\0\1"
    method = struct.pack(">5HI", 0x101, 3, 4, 1, 5, len(body)) + body
    return (
        struct.pack(">I3H", 0xCAFEBABE, 0, 52, 9)
        + pool
        + struct.pack(">6H", 0x21, 7, 8, 0, 0, 1)
        + method
        + b"\0\0"
    )


def text(content):
    return lambda path: path.write_text(content)


CASES = {
    "a huge results file": (
        "report r.json",
        lambda path: sparse(path, 513),
        "r.json: it is larger than 512 MB",
    ),
    "deep JSON": ("report r.json", text(HEADER + "[" * 10**6), "r.json: it is nested too deeply"),
    "a long number": ("report r.json", text(HEADER.replace("1", "9" * 10**6) + "1}"), "r.json is damaged"),
    "huge settings": ("list indybench.toml", lambda path: sparse(path, 2), "larger than 1 MB"),
    "endless settings": (
        "list indybench.toml",
        lambda path: path.symlink_to("/dev/zero"),
        "larger than 1 MB",
    ),
    "deep TOML": ("list indybench.toml", text("targets = " + "[" * 10**5), "nested too deeply"),
    "a deep TOML key": ("list indybench.toml", text("a." * 400_000 + "a = 1"), "nested too deeply"),
    "a huge source": ("list A.java", lambda path: sparse(path, 33), "A.java: it is larger than 32 MB"),
    "a huge class": (
        "list lib",
        lambda path: sparse(path / "A.class", 4000),
        "A.class: it is larger than 32 MB",
    ),
    "a bomb": (
        "list a.jar",
        lambda path: jar(path, ["A.class"], claims=10**9),
        "A.class: it is larger than 32",
    ),
    "a bomb that claims to be small": (
        "list a.jar",
        lambda path: jar(path, ["A.class"], claims=9, megabytes=450),
        "A.class: Bad CRC",
    ),
    "many bombs": (
        "list a.jar",
        lambda path: jar(path, map("C{}.class".format, range(40)), claims=30 * MEGABYTE),
        "a.jar: its classes unpack to more than 1,024 MB",
    ),
    "another compression": (
        "list a.jar",
        lambda path: jar(path, ["A.class"], claims=9, method=zipfile.ZIP_BZIP2),
        "in a way that Java cannot read",
    ),
    "encryption": ("list a.jar", lambda path: jar(path, ["A.class"], claims=9, flags=1), "encrypted"),
    "a pipe for a jar": ("list a.jar", os.mkfifo, "a.jar: it is not a regular file"),
    "a link to itself": ("list a.jar", lambda path: path.symlink_to(path), "a.jar is not a file"),
    "deep annotations": (
        "accept lib",
        lambda path: (path.mkdir(), (path / "A.class").write_bytes(nested_annotation(100_000))),
        "nested more than 100 deep",
    ),
}


@pytest.mark.parametrize(("command", "make", "message"), CASES.values(), ids=CASES)
def test_a_file_past_a_limit(capped, tmp_path, command, make, message):
    make(tmp_path / command.split()[1])
    status, output = capped(*command.split())
    assert (status, message in output) == (2, True), output


def test_a_huge_manifest(capped, tmp_path):
    jar(tmp_path / "a.jar", ["META-INF/MANIFEST.MF"], claims=10**9)
    assert "MANIFEST.MF: it is larger than 32 MB" in capped("exec", "-jar", "a.jar")[1]


def test_annotations_that_explode_fail_only_their_own_benchmarks(cli, capped, write_benchmark):
    def states(name, depth, mentions):
        arguments = ", ".join(f"{name}%d a{number}" for number in range(mentions))
        return "".join(
            f"@State(Scope.Thread) public static class {name}{level} {{"
            f"@Setup public void up({arguments % ((level + 1,) * mentions) if level < depth else ''}) {{}} }}"
            for level in range(depth + 1)
        )

    fields = "".join(f'@Param({{"1", "2", "3", "4"}}) int p{number};' for number in range(20))
    source = write_benchmark(
        f"""{PLAIN} {states("Deep", 60, 1)} {states("Wide", 40, 2)}
        @State(Scope.Thread) public static class Many {{ {fields} }}
        @Benchmark public void params(Many many) {{}}
        @Benchmark @Threads(2_000_000_000) public void threads() {{}}
        @Benchmark public void deep(Deep0 state) {{}}
        @Benchmark public void wide(Wide0 state) {{}}"""
    )
    cli("list", source)  # compiles it, since javac cannot run under the cap
    status, output = capped("list", source)
    assert (status, output.count("cannot run"), "Demo.plain\n" in output) == (0, 4, True)
    assert "1,099,511,627,776 combinations, and the limit is 50,000" in output
    assert "at most 4,096 threads" in output
    assert output.count("1,000 @State objects, 50 deep") == 2


@pytest.mark.slow
def test_too_many_benchmarks(cli, capped, write_benchmark):
    methods = "".join(PLAIN.replace("plain", f"m{number}") for number in range(999))
    source = write_benchmark('@Param("1") int a; @Param("1") int b;' + methods)
    cli("list", source)
    values = ",".join(map(str, range(200)))
    status, output = capped("list", source, f"-pa={values}", f"-pb={values}")
    assert (status, "over 200,000 benchmarks" in output) == (2, True)


def test_loops_of_links_are_passed_over(cli, write_benchmark, tmp_path):
    write_benchmark(PLAIN)
    (tmp_path / "lib").mkdir()
    for link, target in {
        "up": ".",
        "lib/up": "..",
        "Self.java": "Self.java",
        "lib/Demo.java": "Demo.java",
    }.items():
        (tmp_path / link).symlink_to(target)
    done = cli("run", ".", "-cp", "lib:Self.java", "--source-path", ".", "--counts-only")
    assert done.returncode == 0, done.stderr
    assert PLAIN in Results.load(tmp_path / "indybench-out/results.json").sources["Demo.java"].values()
