"""What the VM leaves out fails with a reason, in a way that the program can catch."""

import subprocess
import sys
from pathlib import Path

from indybench.bench.jars import ASM, pinned_jar
from indybench.bench.progress import Progress

SOURCE = """
import java.util.List;
import java.util.concurrent.Callable;

public class Limits {
    public static void main(String[] args) {
        for (Callable<?> attempt : List.<Callable<?>>of(
                () -> new ProcessBuilder("true").start(),
                () -> java.nio.channels.Selector.open(),
                () -> java.net.NetworkInterface.getByIndex(1),
                () -> java.net.InetAddress.getByName("example.invalid"),
                () -> java.nio.file.FileSystems.getDefault().newWatchService())) {
            try {
                System.out.println(attempt.call());
            } catch (Exception | UnsatisfiedLinkError e) {
                System.out.println(e);
            }
        }
    }
}
"""
EXPECTED = [
    ("IOException", "does not support other processes"),
    ("UnsatisfiedLinkError", "does not support selectors and pipes: 'int sun.nio.ch.EPoll."),
    ("UnsatisfiedLinkError", "does not support sockets: 'java.net.NetworkInterface "),
    ("UnknownHostException", "example.invalid: indybench has no network"),
    ("UnsatisfiedLinkError", "does not support watching files"),
]


def test_a_refusal_names_what_is_unsupported(each_jdk, tmp_path):
    (tmp_path / "Limits.java").write_text(SOURCE)
    subprocess.run([each_jdk.tool("javac"), tmp_path / "Limits.java"], check=True)
    command = [sys.executable, "-m", "indybench", "exec", "--jdk", each_jdk.home, "-cp", tmp_path, "Limits"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    for line, (exception, reason) in zip(lines, EXPECTED, strict=True):
        assert exception in line
        assert reason in line


def test_code_past_a_limit_is_refused(javac):
    asm = pinned_jar(ASM, Progress())
    classes = javac(Path(__file__).with_name("TooMuch.java"), class_path=[asm])
    command = [sys.executable, "-m", "indybench", "exec", "-cp", f"{classes}:{asm}", "TooMuch"]
    assert subprocess.run(command, capture_output=True, text=True, timeout=120).stdout.splitlines() == [
        "The frame has more than 65,000 slots in void Wide.<clinit>()",
        "The method takes more than 268,435,456 steps to verify",
        "indybench does not support subroutines that change the operand stack",
    ]
