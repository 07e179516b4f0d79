"""Math's functions keep their contract, and give the same bits on every machine."""

import math
import random
import subprocess
import sys
from itertools import pairwise
from zlib import crc32

import pytest
from mpmath import mp

SOURCE = """
public class Apply {
    public static void main(String[] args) throws Exception {
        StringBuilder results = new StringBuilder();
        for (String line : new String(System.in.readAllBytes()).split("\\n")) {
            String[] words = line.split(" ");
            double x = Double.parseDouble(words[1]);
            results.append(Double.toHexString(switch (words[0]) {
                case "sin" -> Math.sin(x);
                case "cos" -> Math.cos(x);
                case "tan" -> Math.tan(x);
                case "exp" -> Math.exp(x);
                case "log" -> Math.log(x);
                case "log10" -> Math.log10(x);
                default -> Math.pow(x, Double.parseDouble(words[2]));
            })).append(' ');
        }
        System.out.println(results);
    }
}
"""
CIRCULAR = ("sin", "cos", "tan")
NEAREST_TO_A_RIGHT_ANGLE = math.ldexp(6381956970095103, 797)  # of all doubles, to a multiple of one


@pytest.fixture(scope="module")
def apply(javac, jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("math")
    (folder / "Apply.java").write_text(SOURCE)
    command = [sys.executable, "-m", "indybench", "exec", "--jdk", jdk, "-cp", javac(folder), "Apply"]

    def run(cases):
        lines = "".join(f"{name} {' '.join(float(x).hex() for x in rest)}\n" for name, *rest in cases)
        printed = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
        return [*map(float.fromhex, printed.split())]

    return run


def sample(rounds):
    source = random.Random(1)

    def scattered(lowest, highest):
        return math.ldexp(1 + source.random(), source.randint(lowest, highest))

    for k in range(1, rounds):
        x, sign = 20 * source.random(), source.choice((1, -1))
        near_one = 1 + sign * scattered(-45, -5)
        angles = (x, scattered(-40, 22), scattered(22, 1023), k**2 * math.pi / 2, k * math.pi / 2 + x / 999)
        yield from ((name, sign * angle) for name in CIRCULAR for angle in angles)
        yield from ((name, y) for name in ("log", "log10") for y in (x, near_one, scattered(-1074, 1023)))
        yield from (("exp", sign * y) for y in (x, 35.4 * x, scattered(-60, 0)))
        yield from (("power", x, sign * 20 * source.random()), ("power", -x, k % 9 - 4))
        yield from (
            ("power", near_one, sign * 34 * x / (near_one - 1)),
            ("power", scattered(-1074, 1023), 0.9),
        )
    yield from ((name, y) for name in CIRCULAR for y in (NEAREST_TO_A_RIGHT_ANGLE, sys.float_info.max))


def error_in_ulps(result, name, *arguments):
    with mp.workprec(100):
        return float(abs(getattr(mp, name)(*arguments) - result) / math.ulp(result))


@pytest.mark.parametrize("rounds", [300, pytest.param(20_000, marks=pytest.mark.slow)])
def test_nearly_every_result_is_the_nearest_double(apply, rounds):
    cases = list(sample(rounds))
    errors = {case: error_in_ulps(result, *case) for case, result in zip(cases, apply(cases), strict=True)}
    assert {case: error for case, error in errors.items() if not error < 0.52} == {}
    assert sum(error > 0.5 for error in errors.values()) < len(errors) / 1000


def test_results_are_the_same_on_every_machine(apply):
    """If this changes on purpose, so must COUNTING_RULES."""
    assert crc32(" ".join(map(float.hex, apply(sample(300)))).encode()) == 3944741783


def test_subnormal_results_are_within_an_ulp(apply):
    cases = [case for k in range(380) for case in (("exp", -708 - k / 10), ("power", 0.3, 588 + k / 12))]
    assert max(error_in_ulps(result, *case) for case, result in zip(cases, apply(cases), strict=True)) < 1


def test_whole_powers_that_a_double_can_hold_are_exact(apply):
    pairs = [(x, y) for x in range(-40, 41) for y in range(54) if abs(x**y) <= 2**53]
    pairs += [(2, y) for y in range(-1074, 1024)]
    assert apply(("power", x, y) for x, y in pairs) == [x**y for x, y in pairs]


@pytest.mark.parametrize(
    ("name", "seams"),
    [
        ("exp", [(k + 0.5) * math.log(2) / 128 for k in range(-200, 200)]),
        ("log", [k / 512 for k in range(256, 1024)]),
        ("sin", [(k + 0.5) * math.pi / 256 for k in range(-128, 128)]),
        ("cos", [(k + 0.5) * math.pi / 256 for k in range(-256, 0)]),
    ],
)
def test_rising_functions_never_fall_between_entries_of_their_tables(apply, name, seams):
    results = apply((name, seam + k * math.ulp(seam)) for seam in seams for k in range(-3, 4))
    assert all(before <= after for before, after in pairwise(results))
