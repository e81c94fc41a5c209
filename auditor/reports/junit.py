"""Writes JUnit XML, with a case for each publication. One that is wrong is a failure, and one not seen an error."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from auditor.model.results import Report, Result, Verdict
from auditor.reports import outcomes, wording
from auditor.reports.wording import printable


def render(report: Report) -> str:
    summary = report.summary
    counts = {
        "tests": str(summary.audited + summary.skipped + len(report.unobserved_sites)),
        "failures": str(summary.failed),
        "errors": str(summary.unobserved + len(report.unobserved_sites)),
    }
    root = Element("testsuites", counts)
    # Jenkins validates the file, and its schema allows `skipped` on a suite but not on the root.
    suite = SubElement(root, "testsuite", counts, skipped=str(summary.skipped), name="publication-auditor")
    for result in report.results:
        _add_case(suite, result)
    for site in report.unobserved_sites:
        case = SubElement(suite, "testcase", classname="sites", name=printable(site.site))
        SubElement(case, "error", type="unobserved", message=printable(site.problem or ""))
    for skipped in report.skipped:
        case = SubElement(suite, "testcase", classname=printable(skipped.id), name=printable(skipped.id))
        SubElement(case, "skipped", message=printable(skipped.reason))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_case(suite: Element, result: Result) -> None:
    case = SubElement(suite, "testcase", classname=printable(result.id), name=printable(f"{result.id} at {result.url}"))
    findings = [
        f"{wording.place(result, finding)} {finding.kind} ({views}): {wording.explanation(finding)} [{finding.id}]"
        for views, finding in wording.distinct_findings(result)
    ]
    if result.ok:
        details = SubElement(case, "system-out")
    else:
        tag = "error" if result.verdict is Verdict.UNOBSERVED else "failure"
        details = SubElement(
            case, tag, type=str(result.verdict), message=f"{result.verdict}: {outcomes.meaning(result)}"
        )
    details.text = "\n".join(map(printable, [*wording.view_lines(result), *findings]))
