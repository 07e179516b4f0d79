"""A verdict as JUnit XML, with a test case for each benchmark."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from indybench.reports.gate import Outcome, State, Verdict
from indybench.reports.text import one_line, printable
from indybench.reports.verdict import words


def to_junit(verdict: Verdict) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="indybench")
    if verdict.refusal:
        case = SubElement(suite, "testcase", classname="indybench", name="gate")
        SubElement(case, "error", message=one_line(verdict.refusal))
    for outcome in verdict.outcomes:
        name, bracket, params = one_line(outcome.benchmark).partition("[")
        class_name, _, method = name.rpartition(".")
        _fill(SubElement(suite, "testcase", classname=class_name, name=method + bracket + params), outcome)
    suite.set("tests", str(len(suite)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _fill(case: Element, outcome: Outcome) -> None:
    detail = printable(words.detail(outcome).replace("\r\n", "\n"))
    headline = next(iter(words.causes(outcome)), detail.partition("\n")[0])
    message = one_line(": ".join(filter(None, [outcome.state, headline])))
    if outcome.exit_code:
        tag = "failure" if outcome.state is State.REGRESSED else "error"
        SubElement(case, tag, message=message, type=outcome.state).text = detail
    elif outcome.state not in (State.SAME, State.IMPROVED):
        SubElement(case, "skipped", message=message)
    elif detail:
        SubElement(case, "system-out").text = f"{outcome.state}\n{detail}"
