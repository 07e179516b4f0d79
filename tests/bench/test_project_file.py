"""indybench.toml: what it refuses, and how its limits decide."""

from fractions import Fraction

import pytest

from indybench.bench.errors import BenchError
from indybench.bench.settings import Settings
from indybench.reports.limits import limits_of


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text, **given):
        (tmp_path / "indybench.toml").write_text(text)
        monkeypatch.chdir(tmp_path)
        return Settings(**given).with_project_file()

    return read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("target = ['a']", "unknown key 'target'. Did you mean 'targets'?"),
        ("classpath = ['a']", "Did you mean 'class_path'?"),
        ("colour = 1", "These are known: targets, class_path"),
        ("targets = 'a'", "targets: Expected `array`, got `str`"),
        ("[limits]\nbytes = { ceiling = 0 }", "each under [[limits]]"),
        ("[[limits]]\nbyte = { ceiling = 0 }", "unknown metric 'byte'. Did you mean 'bytes'?"),
        ("[[limits]]\nbytes = { cieling = 0 }", "unknown limit 'cieling'. Did you mean 'ceiling'?"),
        ("[[limits]]\nwork = { relative = 0.05 }", "Did you mean 'percent'?"),
        ("[[limits]]\nbytes = 0", "write bytes = { percent = 5 }"),
        ("[[limits]]\nbytes = { percent = -1 }", "bytes: Expected `float` >= 0.0"),
        ("[[limits]]\nbytes = { ceiling = nan }", "bytes: Expected `float` >= 0.0"),
        ("[[limits]]\nvm_ns = { percent = 5 }", "`gate --latency` compares times"),
        ("[[limits]]\nbenchmarks = 'a'", "names no metric"),
        ("[[limits]]\nbenchmarks = '*Cache*'\nbytes = { ceiling = 0 }", "is not a regular expression"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(BenchError) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_the_command_line_overrides_each_key(read):
    settings = read("targets = ['a']\njvm_arguments = ['-ea']", targets=("b",))
    assert (settings.targets, settings.jvm_arguments) == (("b",), ["-ea"])


def test_a_later_rule_replaces_a_margin_or_a_ceiling_and_keeps_the_other(read):
    rules = read("""
        [[limits]]
        work = { percent = 0.3 }
        bytes = { ceiling = 64 }
        [[limits]]
        benchmarks = 'Loose'
        bytes = { absolute = 16, percent = 10 }
        objects = { percent = inf }
        """).limits
    strict, loose = limits_of("p.Strict.m", rules), limits_of("p.Loose.m", rules)
    assert strict["work"].margin(Fraction(1000)) == loose["work"].margin(Fraction(1000)) == 3
    assert [strict["bytes"].margin(Fraction(100)), strict["objects"].margin(Fraction(100))] == [0, 0]
    assert [loose["bytes"].margin(Fraction(each)) for each in (100, 1000)] == [16, 100]
    assert loose["objects"].margin(Fraction(1)) is None
    assert [loose["bytes"].is_above_ceiling(Fraction(each)) for each in (64, 65)] == [False, True]
