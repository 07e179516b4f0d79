"""The traced replay, which gives `peak_live_bytes`."""

import indybench
from indybench.reports.record import Results


def test_the_peak_is_of_new_objects_that_are_reachable_together(write_benchmark):
    source = write_benchmark("""
        byte[] old = new byte[1 << 20];
        @Benchmark public void nothing() {}
        @Benchmark public int oneAtATime() { return new byte[984].length + new byte[984].length; }
        @Benchmark public Object together() { return new Object[] {new byte[984], new byte[984]}; }""")
    frame = indybench.to_dataframe(indybench.run(source, counts_only=True))
    assert list(frame["peak_live_bytes"]) == [0, 1000, 2024]


def test_counts_stand_when_the_replay_differs(cli, write_benchmark, tmp_path):
    source = write_benchmark("""
        int size;
        @Setup public void grow() throws Exception {
            try (var log = new java.io.FileOutputStream("log", true)) { log.write(0); }
            size = (int) new java.io.File("log").length();
        }
        @Benchmark public Object array() { return new long[size]; }""")
    done = cli("run", source, "--counts-only")
    [benchmark] = Results.load(tmp_path / "indybench-out/results.json").benchmarks
    assert (done.returncode, benchmark.status, benchmark.peak_live_bytes) == (0, "ok", None)
    assert f"counted bytes as {4096 * 32} after {4096 * 24}" in done.stdout

    accepted = cli("accept", source)
    assert (accepted.returncode, "could not be traced" in accepted.stderr) == (0, True)
    assert "bytes: 40 -> 56 per operation" in cli("gate", source).stdout
