import csv
import io
import zipfile
from datetime import UTC, date, datetime
from pathlib import Path

import openpyxl
import pytest

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets.columns import MAX_ROWS_ABOVE_HEADER
from auditor.inputs.archives import MAX_XML_BYTES
from tests.support.command import auditor
from tests.support.posts import HEAD, POST, page, render

pytestmark = pytest.mark.usefixtures("folder")

A, B = "https://example.org/a", "https://example.org/b"
DOC = "https://docs.google.com/document/d/1"
CLEAN = f"""\
Name,Status,Publish Date,File,Draft link,Published URL
The mill,Published,2026-03-04,a.md,{DOC},{A}
"Tides, high",Live,2026-07-25,b.docx,{DOC},{B}
An idea,Idea,Q3,,,
"""


def load(content, name="plan.csv", *columns, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_calendar(Path(name), ReadingOptions.of(columns, **options))


def posts(calendar):
    return [(each.source, each.url) for each in calendar.publications]


def refusal(*arguments, **options):
    with pytest.raises(InputError) as error:
        load(*arguments, **options)
    return str(error.value)


def workbook(edit=lambda sheet: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        edit(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.xml", text)
    return packed.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    return zipped(
        content=f'<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink"><office:body><office:spreadsheet>'
        f'<table:table table:name="Plan">{rows}</table:table></office:spreadsheet></office:body></office:document-content>'
    )


def ods_row(*cells, attributes=""):
    written = (
        each if each.startswith("<table:") else f"<table:table-cell><text:p>{each}</text:p></table:table-cell>"
        for each in cells
    )
    return f"<table:table-row {attributes}>{''.join(written)}</table:table-row>"


def test_the_usual_headers_are_taken_and_named():
    calendar = load(CLEAN)
    assert [(each.id, each.title, each.date.date(), each.url) for each in calendar.publications] == [
        ("a", "The mill", date(2026, 3, 4), A), ("b", "Tides, high", date(2026, 7, 25), B),
    ]  # fmt: skip
    assert [(each.id, each.reason) for each in calendar.skipped] == [("An idea", "no_url")]
    assert "source from “File” (D), url from “Published URL” (F)" in calendar.notes[0]
    assert ("Draft link" not in calendar.notes[0], calendar.warnings) == (True, ())


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace("Tides;", "Tides,"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("Tides;", "Tides,"),
        CLEAN.replace(",", "\t").replace("Tides\t", "Tides,"),
        "Blog,,,\nStatus:,Published\n,,,\n" + CLEAN.replace("\n", "\n,,,,,\n") + "Total,,,,,\n",
        "A note\n" * MAX_ROWS_ABOVE_HEADER + CLEAN,
        CLEAN + CLEAN.splitlines()[0],
        CLEAN.replace("Published URL", " LIVE LINK ").replace("Publish Date", "📅 publish_date (UTC)"),
        CLEAN.replace("The mill", "The\xa0mill\u200b "),
        CLEAN.replace("2026-03-04", "04/03/2026").replace("2026-07-25", "25/07/2026"),
        CLEAN.replace("2026-03-04", "3/4/26").replace("2026-07-25", "7/25/26"),
        CLEAN.replace("2026-03-04", "46085").replace("2026-07-25", "25-Jul-26"),
        CLEAN.replace(A, f'"=HYPERLINK(""{A}"",""Read"")"').replace(B, "example.org/b"),
        CLEAN.replace("a.md", "a.md (https://dl.example.org/1)").replace("Q3,,,", "Q3,,,TBD"),
    ],
    ids=range(14),
)
def test_a_sheet_as_people_save_it_is_the_same_calendar(variant):
    calendar, clean = load(variant), load(CLEAN)
    assert (calendar.publications, calendar.skipped) == (clean.publications, clean.skipped)


def test_a_title_in_googles_tab_separated_file_may_start_with_a_quotation_mark():
    [post] = load(f'Title\tFile\tURL\n"Mills" at work\ta.md\t{A}\n', "plan.tsv").publications
    assert post.title == '"Mills" at work'


@pytest.mark.parametrize(
    ("header", "row", "urls", "warnings"),
    [
        ("Card Name,Card URL,Live link", f"Mill,https://trello.com/c/1,{A}", [A], 0),
        ("Blog,Dev.to,Medium URL", f"{A},{B},-", [A, B], 0),
        ("Link,Live URL", f"{DOC},{A}", [A], 0),
        ("Link,Live URL", f"{B},{A}", [A], 1),
        ("URL,Twitter", f"{A},{B}", [A], 1),
        ("URL,Link", f"{A},{A}", [A], 0),
        ("URL", f'"{A}, {B}"', [A, B], 0),
        ("Published,Medium,Views,Source,URL", f"Yes,Video,1200,Newsletter,{A}", [A], 0),
    ],
)
def test_which_columns_hold_the_posts_address(header, row, urls, warnings):
    calendar = load(f"File,{header}\na.md,{row}\n")
    assert (posts(calendar), len(calendar.warnings)) == ([("a.md", url) for url in urls], warnings)


def test_a_working_title_is_not_expected_on_the_page():
    assert load(f"Working title,File,URL\nMill thing,a.md,{A}\n").publications[0].title is None
    assert load(f"Name,File,URL\nMill thing,a.md,{A}\n", "plan.csv", "title=").publications[0].title is None


@pytest.mark.parametrize(
    ("status", "day", "is_audited"),
    [
        ("Draft", "", False), ("3. In review", "2020-01-01", False), ("Not published", "", False), ("Scheduled", "", False),
        ("Scheduled", "2020-01-01", True), ("✅ Published", "", True), ("Fertig", "", True), ("", "", True),
    ],
)  # fmt: skip
def test_only_a_status_that_says_so_keeps_a_post_from_the_audit(status, day, is_audited):
    calendar = load(f"File,Status,Date,URL\na.md,{status},{day},{A}\n")
    assert (len(calendar.publications), [each.reason for each in calendar.skipped]) == (
        (1, []) if is_audited else (0, ["status"])
    )
    assert ("row 2" in calendar.notes[-1]) != is_audited


@pytest.mark.parametrize(
    ("header", "access"), [("Tier", "restricted"), ("Accès", "restricted"), ("Invoice status", "public")]
)
def test_a_column_that_says_paid(header, access):
    assert load(f"File,URL,{header}\na.md,{A},Paid\n").publications[0].access == access


def test_other_keys_have_columns_too():
    [post] = load(f"ID,File,URL,Access,Channel,Accept\n7,a.md,{A},Members only,Dev.to,text_changed\n").publications
    assert (post.id, post.access, post.platform, post.accept) == ("7", "restricted", "devto", {"text_changed"})


@pytest.mark.parametrize(
    ("text", "place", "remedy", "options"),
    [
        (f"File,URL,Link\na.md,{A},{B}\n", "C1", '--column "url=URL"', {"columns": ["url=url"]}),
        (f"File,URL,URL\na.md,{A},{B}\n", "C1", "--column url=B", {"columns": ["url=B"]}),
        (f"File,Wo\na.md,{A}\n", "B1", '--column "url=Wo"', {"columns": ["url=Wo"]}),
        (f"Datei,Wo\na.md,{A}\n", "", "--column source=HEADER", {"columns": ["source=Datei", "url=Wo"]}),
        (f"File,Path,URL\na.md,b.md,{A}\n", "B1", '--column "source=File"', {"columns": ["source=File"]}),
        (f"File,URL,Stufe\na.md,{A},Paid\n", "C1", '--column "access=Stufe"', {"columns": ["access=Stufe"]}),
        (f"File,URL,Accès\na.md,{A},Payant\n", "C1", "--column access=", {"columns": ["access="]}),
        (f"File,URL,Access,Tier\na.md,{A},Free,Paid\n", "D1", "access=Tier", {"columns": ["access=Tier"]}),
        (f"File,Date,URL\n\na.md,03/04/2020,{A}\n", "B3", "--dates dmy", {"dates": "dmy"}),
    ],
)
def test_what_is_ambiguous_names_its_cell_and_the_option_that_settles_it(text, place, remedy, options):
    message = refusal(text)
    assert (message.startswith(f"plan.csv:{place}"), remedy in message) == (True, True)
    assert posts(load(text, "plan.csv", *options.pop("columns", ()), **options)) == [("a.md", A)]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("File,Live link\na.md,Read it\n", "plan.csv", "B2: Live link holds 'Read it', which is not an address"),
        (f"File,Draft link\na.md,{A}\n", "plan.csv", "no post has a URL"),
        ("File,URL\n", "plan.csv", "no post has a URL"),
        (f"Name,URL\nMill,{A}\n", "plan.csv", "no column names the posts' files"),
        (f'File,URL\n"a.md,{A}\nb.md,{B}\n', "plan.csv", "A2: this row cannot be read"),
        ("File,URL\né".encode("cp1252"), "plan.csv", "CSV UTF-8"),
        ("A note\n" * (MAX_ROWS_ABOVE_HEADER + 1) + CLEAN, "plan.csv", "is a header"),
        (CLEAN, "plan.xlsx", "not a .xlsx file"),
        (CLEAN, "plan.xls", "Save it as .xlsx"),
        (zipped(content="<a/>"), "plan.xlsx", "not a .xlsx file"),
        (zipped(content="<a/>"), "plan.ods", "not a .ods file"),
        (zipped(content=" " * (MAX_XML_BYTES + 1)), "plan.ods", "limit of 40 MB"),
        (zipped(content='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "plan.ods", "DOCTYPE"),
        (zipped(sheet='<mergeCell ref="A1:XFD1048576"/>'), "plan.xlsx", "limit of 1,000,000 cells"),
        (
            ods(ods_row("x", attributes='table:number-rows-repeated="999999999"')),
            "plan.ods",
            "limit of 1,000,000 cells",
        ),
    ],
    ids=range(15),
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, name, cause):
    assert cause in refusal(content, name)


def test_a_workbooks_links_formulas_dates_and_merged_cells():
    def edit(sheet):
        sheet["C2"].hyperlink = A
        sheet.merge_cells("A2:A4")
        sheet["XFD1048576"].number_format = "0"

    rows = [
        ["File", "Date", "Live link", "Slug"],
        ["a.md", datetime(2026, 3, 4), "Read"],
        [None, None, f'=HYPERLINK("{B}","Read")'],
        [None, None, '=HYPERLINK("https://example.org/"&D4)', "c"],
    ]
    calendar = load(workbook(edit, Plan=rows), "plan.xlsx")
    assert posts(calendar) == [("a.md", A), ("a.md", B), ("a.md", "https://example.org/c")]
    assert calendar.publications[0].date.date() == date(2026, 3, 4)


def test_a_link_behind_the_title_is_the_address_unless_it_is_a_draft():
    def linked(address):
        return workbook(
            lambda sheet: setattr(sheet["A2"], "hyperlink", address), Plan=[["Title", "File"], ["Mill", "a.md"]]
        )

    assert posts(load(linked(A), "plan.xlsx")) == [("a.md", A)]
    assert "no post has a URL" in refusal(linked(DOC), "plan.xlsx")


def test_a_link_that_contradicts_its_text_and_a_formula_with_no_result_are_refused():
    stale = workbook(
        lambda sheet: setattr(sheet["B2"], "hyperlink", B), Plan=[["File", "URL"], ["a.md", A], ["b.md", "=B2"]]
    )
    first, second = refusal(stale, "plan.xlsx").split("\n")
    assert (f"B2: URL shows '{A}' but links to '{B}'" in first, "B3: URL holds '=B2'" in second) == (True, True)


def test_the_sheet_is_found_or_asked_for():
    march, april = ([["File", "URL"], ["a.md", url]] for url in (A, B))
    assert posts(load(workbook(Help=[["Read me"]], March=march), "plan.xlsx")) == [("a.md", A)]
    assert "“March”, “April” each look like a calendar. Choose one with --sheet" in refusal(
        workbook(March=march, April=april), "plan.xlsx"
    )
    assert posts(load(workbook(March=march, April=april), "plan.xlsx", sheet="april")) == [("a.md", B)]


def test_an_opendocument_sheets_repeats_links_and_comments():
    gap = '<table:table-cell table:number-columns-repeated="3"/>'
    remark = "<table:table-cell><office:annotation><text:p>Mine</text:p></office:annotation><text:p>a<text:s/>b.md</text:p></table:table-cell>"
    formula = f'<table:table-cell table:formula="of:=HYPERLINK(&quot;{B}&quot;;&quot;Read&quot;)"><text:p>Read</text:p></table:table-cell>'
    rows = (
        ods_row(gap, attributes='table:number-rows-repeated="900000"')
        + ods_row("File", gap, "URL")
        + ods_row(remark, gap, f'<text:a xlink:href="{A}">Read</text:a>')
        + ods_row("b.md", gap, formula)
    )
    assert posts(load(ods(rows), "plan.ods")) == [("a b.md", A), ("b.md", B)]
    assert "plan.ods:E900004:" in refusal(ods(rows + ods_row("c.md", gap, "Ask Ann")), "plan.ods")


def test_an_audit_goes_on_past_rows_it_cannot_check_and_gives_results_to_paste_back(site):
    whole, cut = site.serve("/whole", page(render(POST))), site.serve("/cut", page(HEAD))
    Path("post.md").write_text(POST)
    Path("draft.pages").write_text(POST)
    rows = [
        ("=1+1", "post.md", whole),
        ("a;@b", "post.md", cut),
        ("c", "draft.pages", whole),
        ("d", "", whole),
        ("e", DOC, whole),
    ]
    Path("plan.xlsx").write_bytes(
        workbook(lambda sheet: setattr(sheet["A2"], "data_type", "s"), Plan=[("ID", "File", "Where"), *rows])
    )
    done = auditor("audit", "plan.xlsx", "--column", "url=Where", "--format", "csv", "--report", "results.csv")
    results = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(each["id"], each["verdict"]) for each in results] == [
        ("'=1+1", "complete"), ("a;'@b", "incomplete"), ("c", "unobserved"), ("d", "unobserved"), ("e", "unobserved"),
    ]  # fmt: skip
    causes = ("", "post.md:", "not in a format that can be read", "has no source", "Download it")
    assert all(cause in each["details"] for cause, each in zip(causes, results, strict=True))
    assert (done.returncode, "url from “Where” (C)" in done.stderr) == (1, True)
    assert Path("results.csv").read_text("utf-8-sig") == done.stdout


def test_a_date_with_a_zone_is_that_moment():
    [post] = load(f'File,Date,URL\na.md,"March 4, 2026 9:00 AM (GMT+1)",{A}\n').publications
    assert post.date == datetime(2026, 3, 4, 8, tzinfo=UTC)
