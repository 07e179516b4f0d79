"""The report in a browser. Every test also checks that the page logs nothing and fetches nothing."""

import shutil
from contextlib import ExitStack

import pytest
from made_up import AWKWARD_TEXTS, failed, measured, profiled, results, timing, totals
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from indybench.reports.html import render, write_report
from indybench.reports.html.wording import wrappable
from indybench.reports.profile import CallSite, Cause, DynamicSite, Receiver
from indybench.reports.record import HotSpot, Lesson, Status

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-sync "
    "--disable-background-networking --disable-component-update"
)
PHONE = {"width": 360, "height": 740}
SOURCE = 'return "</script><img src=x>" + 크기;'


def timed(benchmark, ns, hotspot_bytes):
    hotspot = HotSpot(ns=ns, ns_error=ns / 50, bytes=hotspot_bytes, forks_ns=((ns, ns * 1.01),))
    return replace(
        benchmark, hotspot=hotspot, vm_timing=timing([400], [500], [550]), cold=totals(bytes=7_001)
    )


def run(boxing=48):
    return results(
        timed(
            profiled(measured("p.C.boxed"), (Cause.BOXING, boxing, 12), (Cause.VARARGS, 24, 0)), 30.0, 36.0
        ),
        timed(profiled(measured("p.C.lambda"), (Cause.CAPTURING_LAMBDA, 16, 0)), 10.1, 0.0),
        timed(profiled(measured("p.C.direct")), 10.0, 0.0),
        failed("p.C.broken", error="java.lang.Error: <b>boom</b>\n\tat p.C.<init>(C.java:3)"),
        failed("p.C.socket", error="no sockets", status=Status.UNSUPPORTED),
        *(
            timed(measured(f"p.Sized.{method}", {"n": str(n)}, bytes=size * n), n * 2.0, 0.0)
            for method, size in (("_copy", 4000), ("Main$$Lambda$크기", 1000))
            for n in (1, 100, 10_000)
        ),
        lessons=(Lesson(class_name="p.C", question="Which `<one>`?", baseline="direct", overview=True),),
        sources={"p/C.java": {7: SOURCE, 8: "call(1, 2);"}},
    )


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def show(browser, tmp_path):
    """`show(*runs, address="", **options)` writes their report and opens it."""
    file, trouble = tmp_path / "report.html", []

    def open_report(*runs, address="", **options):
        write_report(runs, file)
        page = contexts.enter_context(browser.new_context(**options)).new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda request: request.url.startswith(file.as_uri()) or trouble.append(request.url)
        )
        page.goto(file.as_uri() + address)
        if options.get("java_script_enabled", True):
            page.locator("html.ready").wait_for()
        return page

    with ExitStack() as contexts:
        yield open_report
    assert trouble == []


def row(page, method):
    return page.locator(f'[id="b:p.C.{method}"]')


def words(locator):
    return [" ".join(text.split()) for text in locator.all_inner_texts()]


def overflow(page, selector):
    return page.locator(selector).evaluate("element => element.scrollWidth - element.clientWidth")


def test_the_first_screen_answers_without_a_script(show):
    page = show(run(), java_script_enabled=False)
    expect(page.locator("h1")).to_have_text("Which <one>?")
    assert words(page.locator(".lead .finding dd")) == [
        "On HotSpot, direct and lambda are too close to call, at 10.0 ns to 10.1 ns. "
        "boxed takes about 3.0\xd7 as long as direct.",
        "direct allocates nothing. boxed allocates most, 72 B before the JIT, mostly for boxing; "
        "12 B escapes, and HotSpot allocates 36 B.",
    ]
    assert words(row(page, "boxed").locator(".n")) == [
        "72",
        "12",
        "36",
        "30.0±2%",
        "3.0\xd7",
        "0",
        "0",
        "500±10%",
    ]
    assert words(row(page, "broken")) == ["broken failed java.lang.Error: <b>boom</b>"]
    expect(row(page, "socket")).to_be_in_viewport()
    expect(page.locator("#search")).to_be_hidden()


def test_bars_are_to_scale_and_mark_what_escapes_and_what_hotspot_allocates(show):
    page = show(run())
    bar = row(page, "boxed").locator(".bar").first
    whole = bar.bounding_box()
    parts = [
        (each.get_attribute("class"), round(each.bounding_box()["width"] / whole["width"] * 72))
        for each in [*bar.locator("i").all(), row(page, "lambda").locator(".bar i").first]
    ]
    assert parts == [("boxing", 12), ("boxing local", 36), ("array local", 24), ("closure local", 16)]
    marker = bar.locator("u").bounding_box()
    assert round((marker["x"] + marker["width"] / 2 - whole["x"]) / whole["width"] * 72) == 36


def test_a_numeric_parameter_gets_curves_with_each_kind_of_time_on_its_own_axis(show):
    section = show(run()).locator('[id="c:p.Sized"]')
    labels = [set(chart.locator("text").all_text_contents()) for chart in section.locator("svg").all()]
    assert all({"n, log scale", "1", "100", "10k"} <= each for each in labels)
    assert [each & {"bytes, log scale", "ns, log scale", "interpreted ns"} for each in labels] == [
        {"bytes, log scale"},
        {"ns, log scale"},
        {"interpreted ns"},
    ]
    assert "_copy" in section.locator(".key code").all_text_contents()


def test_a_class_without_curves_shows_every_sample_and_its_first_use(show):
    page = show(run())
    section = page.locator('[id="c:p.C"]')
    for chart, unit, dots in zip(section.locator("svg").all(), ("ns", "interpreted ns"), (6, 9), strict=True):
        assert {"direct", "boxed", "lambda", unit} <= set(chart.locator("text").all_text_contents())
        assert chart.locator("use").count() == dots
    section.get_by_text("First use, beside warmed up").click()
    assert words(section.locator("details tr", has_text="boxed").locator(".n"))[:2] == ["7,001", "72"]
    row(page, "boxed").locator("a").press("Enter")
    expect(page.locator(".sampled td")).to_have_text(["30.0 ns, 30.3 ns", "400 ns", "500 ns", "550 ns"])
    page.keyboard.press("Escape")
    expect(row(page, "boxed").locator("a")).to_be_focused()


def test_a_benchmark_opens_by_link_or_address_and_closes_by_back_or_escape(show):
    page = show(run(), address="#b:p.Sized.Main$$Lambda$크기[n=100]")
    dialog = page.locator("dialog")
    expect(dialog.locator("h2")).to_have_text("Main$$Lambda$크기[n=100]")
    page.keyboard.press("Escape")
    expect(page).to_have_url(page.url.partition("#")[0])
    row(page, "boxed").locator("a").click()
    expect(dialog.locator("h2")).to_have_text("boxed")
    assert page.url.endswith("#b:p.C.boxed")
    assert words(dialog.locator(".source .allocates"))[0] == f"48 12 7 {SOURCE}"
    assert words(dialog.locator(".counts tbody tr"))[0] == "bytes 7,001 72"
    page.go_back()
    expect(dialog).to_be_hidden()
    page.locator("#across svg a").first.dispatch_event("click")
    expect(dialog.locator("h2")).to_have_text("boxed")


def test_a_flame_graph_zooms_in_and_out(show):
    root, boxing, varargs = show(run(), address="#b:p.C.boxed").locator(".flame button").all()

    def shares():
        return [
            round(each.bounding_box()["width"] / root.bounding_box()["width"], 2)
            for each in (boxing, varargs)
        ]

    assert (boxing.get_attribute("title"), shares()) == ("p.boxing.<init>: 48 bytes", [0.67, 0.33])
    varargs.click()
    assert shares() == [0, 1]
    root.click()
    assert shares() == [0.67, 0.33]


def test_search_and_sorting(show):
    page = show(run())
    names = page.locator("#all .name")
    page.fill("#search", "P.c. VARARGS")
    expect(names).to_have_text(["boxed"])
    expect(page.locator("h1")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_be_visible()
    page.emulate_media(media="screen")
    page.fill("#search", "p.C.")
    for order in (["boxed", "lambda", "direct"], ["direct", "lambda", "boxed"]):
        page.locator("#all").get_by_role("button", name="bytes").first.click()
        expect(names).to_have_text([*order, "broken", "socket"])
    page.get_by_role("link", name="Method").click()
    expect(page.locator("#method")).to_be_in_viewport()


def test_dark_follows_the_system_until_it_is_switched_and_paper_is_light(show):
    page = show(run(), color_scheme="dark")

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).color")
        return int(colour.removeprefix("rgb(").split(",")[0]) > 128

    assert is_dark()
    page.click("#theme")
    assert not is_dark()
    page.click("#theme")
    page.emulate_media(media="print")
    assert not is_dark()


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text_everywhere_and_fits_a_phone(show):
    texts = [*AWKWARD_TEXTS, "<!--<script>", "`a`", "%41 #x", "long" * 40]

    def awkward(text, size):
        benchmark = profiled(measured('<i>"C.m', {"v": text}), (Cause.CAPTURING_LAMBDA, size, 0))
        [made] = benchmark.profile.allocations
        names = {"signature": text, "bootstrap": text, "static_arguments": (text, text), "captures": (text,)}
        profile = replace(
            benchmark.profile,
            allocations=(replace(made, type=text, captures=(text,)),),
            frames=tuple(replace(frame, name=text) for frame in benchmark.profile.frames),
            call_sites=(CallSite(place=made.place, callee=text, receivers=(Receiver(type=text, calls=1),)),),
            dynamic_sites=(DynamicSite(place=made.place, executions=1, **names),),
        )
        return replace(benchmark, profile=profile, hotspot_error=text)

    runs = [results(*(awkward(text, size) for text in texts), jdk="<img src=x>") for size in (8, 16, 24)]
    for shown in (runs[:2], runs):
        page = show(*shown, viewport=PHONE)
        assert (page.locator("img").count(), overflow(page, "html")) == (0, 0)
    for text, benchmark in zip(texts, runs[-1].benchmarks, strict=True):
        page.locator("#changes").get_by_role("link", name=benchmark.id, exact=True).dispatch_event("click")
        expect(page.locator("dialog h2")).to_have_text(benchmark.id.removeprefix('<i>"C.'))
        assert page.locator("dialog .sites dd").first.text_content() == text
        assert (page.locator("img, dialog script").count(), overflow(page, "dialog")) == (0, 0)


def test_two_runs_show_the_change_down_to_a_differential_flame_graph(show):
    page = show(run(), run(boxing=80))
    expect(page.locator("h1")).to_have_text("1 benchmark regressed")
    assert words(page.locator("#changes td.rose")) == ["72 → ▲ 104"]
    [site] = words(page.locator("#changes .why"))
    assert site.startswith("+32 B boxing")
    assert "C.java:7" in site
    page.locator("#changes .name").click()
    expect(page.locator(".flame .rose").last).to_have_attribute("title", "p.boxing.<init>: 48 → 80 bytes")


def test_more_runs_show_a_history(show):
    page = show(run(), run(boxing=80), run(boxing=8))
    expect(page.locator("h1")).to_have_text("1 benchmark changed over 3 runs")
    page.locator("#changes .name").first.click()
    expect(page.locator(".by-run td:nth-child(2)")).to_have_text(["72", "▲ 104", "▼ 32"])


def test_a_benchmark_that_the_last_run_lacks_opens_as_it_last_was(show):
    page = show(run(), run(boxing=80), results(measured("q.D.other")))
    expect(page.locator("#changes tbody td").first).to_contain_text("72 → 104 in run 2")
    page.fill("#search", "missing boxed")
    expect(page.locator("#all tbody .n").first).to_have_text("\N{EN DASH}")
    page.locator("#all .name").click()
    expect(page.locator("dialog .intro")).to_contain_text("how it was in run 2")
    assert words(page.locator("dialog .source .allocates"))[0] == f"80 12 7 {SOURCE}"


def test_a_long_name_breaks_between_its_words():
    assert wrappable("p.parseAll<T>[size=1.5,x=y]") == "p.<wbr>parse<wbr>All&lt;T&gt;<wbr>[size=1.5,<wbr>x=y]"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("benchmarks", [(), (failed(),), (measured(),)])
def test_a_run_with_little_in_it_still_has_a_report(show, benchmarks):
    for times in (1, 2, 3):
        page = show(*[results(*benchmarks)] * times)
        expect(page.locator(".facts")).to_contain_text("Not timed on HotSpot")
        expect(page.locator("h1")).to_have_count(1)


def test_the_built_in_report_is_small_fits_a_phone_and_has_no_broken_link(show, built_in_results, tmp_path):
    page = show(built_in_results, viewport=PHONE, address="#b:dispatch.AtAGlance.capturingLambda")
    expect(page.locator("dialog")).to_contain_text("LambdaMetafactory.metafactory")
    expect(page.locator("dialog .allocates")).to_contain_text("IntUnaryOperator add = a -> a + b;")
    assert (tmp_path / "report.html").stat().st_size < 3_000_000
    assert overflow(page, "html") == 0
    ids = page.locator("[id]").evaluate_all("all => all.map(each => '#' + each.id)")
    links = page.locator("a[href]").evaluate_all("all => all.map(each => each.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert set(links) - set(ids) == {"#"}


def test_the_same_results_give_the_same_page():
    assert render([run()]) == render([run()])
