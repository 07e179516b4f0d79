"""Math's functions give the double nearest to the true value, whatever the C library."""

import random
import subprocess
import sys

from mpmath import mp

SOURCE = """
public class Apply {
    public static void main(String[] args) throws Exception {
        for (String line : new String(System.in.readAllBytes()).split("\\n")) {
            String[] words = line.split(" ");
            double x = Double.parseDouble(words[1]);
            System.out.println(Double.toHexString(switch (words[0]) {
                case "sin" -> Math.sin(x);
                case "cos" -> Math.cos(x);
                case "tan" -> Math.tan(x);
                case "exp" -> Math.exp(x);
                case "log" -> Math.log(x);
                case "log10" -> Math.log10(x);
                default -> Math.pow(x, Double.parseDouble(words[2]));
            }));
        }
    }
}
"""


def cases():
    uniform = random.Random(1).uniform
    for _ in range(1500):
        x = uniform(0, 20)
        yield from ((name, x) for name in ("sin", "cos", "tan", "exp", "log", "log10"))
        yield from (("power", x, uniform(-20, 20)), ("power", -x, 3.0), ("power", x, 2.0))
        yield from (("sin", 10 ** uniform(0, 300)), ("exp", uniform(-746, -705)))
    yield from (("power", 3.0, 34.0), ("power", 2.0, -1075.0))  # exactly between two doubles


def test_results_are_correctly_rounded(javac, jdk, tmp_path):
    (tmp_path / "Apply.java").write_text(SOURCE)
    lines = "".join(f"{name} {' '.join(map(float.hex, arguments))}\n" for name, *arguments in cases())
    command = [sys.executable, "-m", "indybench", "exec", "--jdk", jdk, "-cp", javac(tmp_path), "Apply"]
    printed = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    with mp.workdps(1000):  # enough to write any tie in full
        expected = [float(mp.nstr(nearly(*case), 800)) for case in cases()]
    assert [*map(float.fromhex, printed.split())] == expected


def nearly(name, *arguments):
    with mp.workdps(40):
        return getattr(mp, name)(*arguments)
