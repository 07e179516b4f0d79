import re
from collections import Counter
from html.parser import HTMLParser

import pytest
from made_up import AWKWARD_TEXTS, failed, measured, results, timing, totals

from indybench.reports.html import render, write_report
from indybench.reports.record import Lesson

RUN = results(
    measured("p.C.lambda", bytes=16_000, vm_timing=timing([40], [50], [55]), cold=totals(bytes=7_000)),
    measured("p.C.direct", bytes=48_000, vm_timing=timing([12])),
    failed("p.C.broken", error="java.lang.Error: <b>boom</b>\n\tat p.C.<init>(C.java:3)"),
    measured("Wide.small", bytes=1_000),
    measured("Wide.none"),
    measured("Wide.large", bytes=10**10),
    lessons=(Lesson(class_name="p.C", question="Which <one>?", baseline="direct"),),
    invoke_startup=totals(bytes=123_456),
)


class Page(HTMLParser):
    """The text directly inside each kind of element, and every attribute."""

    def __init__(self, markup):
        super().__init__()
        self.markup, self.attributes, self.texts, self.open = markup, [], {}, None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.open = self.texts.setdefault(tag, [])
        self.attributes += attrs

    def handle_endtag(self, tag):
        self.open = None

    def handle_data(self, data):
        if self.open is not None:
            self.open.append(data.strip())

    def charts(self):
        return [Page(svg) for svg in re.findall(r"<svg.*?</svg>", self.markup, re.DOTALL)]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(RUN, path)
    return Page(path.read_text("utf-8"))


def test_charts_label_every_benchmark_with_its_figure(page):
    allocation, latency, _ = (chart.texts["text"] for chart in page.charts())
    assert allocation[-6:] == ["direct", "lambda", "broken", "48", "16", "failed"]
    assert latency[-6:] == ["direct", "lambda", "broken", "12.0", "50.0", "failed"]
    assert "interpreted ns per operation" in latency


def test_bars_are_drawn_to_scale_and_the_baseline_is_set_apart(page):
    bars = re.findall(r'<path d="M (\S+) \S+\s+L (\S+) [^>]*fill: var\(--(\w+)\)', page.charts()[0].markup)
    (direct, direct_colour), (other, other_colour) = [(float(b) - float(a), fill) for a, b, fill in bars[:2]]
    assert direct / other == pytest.approx(48 / 16)
    assert (direct_colour, other_colour) == ("baseline", "bar")


def test_a_wide_range_gets_a_logarithmic_axis_that_says_so(page):
    assert {"bytes per operation (logarithmic)", "10,000,000", "0"} <= set(page.charts()[2].texts["text"])


def test_what_is_absent_or_apart_is_said(page):
    assert page.texts["p"].count("Not measured in this run.") == 3  # HotSpot's times twice, and ours once
    assert page.texts["pre"] == [RUN.benchmarks[2].error]
    assert "Which <one>?" in page.texts["h2"]
    assert "7,000" in page.texts["td"]
    assert "123,456 bytes" in page.markup


def test_the_page_needs_nothing_else_and_its_links_resolve(page):
    ids = Counter(value for name, value in page.attributes if name == "id")
    links = {value for name, value in page.attributes if name.endswith(("href", "src"))} - {"data:,"}
    links |= set(re.findall(r"url\((.*?)\)", page.markup))
    assert links <= {f"#{name}" for name in ids}
    assert max(ids.values()) == 1
    assert "script" not in page.texts


def test_the_same_results_give_the_same_page(page):
    assert render(RUN) == page.markup


@pytest.mark.filterwarnings("error")
def test_names_and_parameters_stay_text():
    run = results(*(measured('<i>"C.m', {"v": text}) for text in AWKWARD_TEXTS))
    page = Page(render(run))
    labels = {benchmark.id.removeprefix('<i>"C.') for benchmark in run.benchmarks}
    assert labels <= set(page.texts["code"])
    assert labels <= set(page.charts()[0].texts["text"])
    assert not {"script", "img", "i"} & page.texts.keys()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("benchmarks", [(), (failed(),)])
def test_a_run_with_no_figures_still_has_a_report(benchmarks):
    page = Page(render(results(*benchmarks)))
    assert not page.charts()
    assert page.texts["p"][0].startswith("1 benchmark: 1 failed" if benchmarks else "0 benchmarks")


def test_a_lesson_on_first_use_charts_the_cold_counts_with_adapters_included():
    benchmark = measured(bytes=16_000, cold=totals(bytes=7_001, bytecodes=2_000, adapter_bytecodes=9_003))
    lesson = Lesson(class_name="p.C", question="?", baseline="m", first_use=True)
    charts = Page(render(results(benchmark, lessons=(lesson,)))).charts()
    assert [chart.texts["text"][-1] for chart in charts] == ["7,001", "11,003"]
