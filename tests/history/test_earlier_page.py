"""The earlier page through the command: in the history, in a recording, and on another site."""

import itertools
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from auditor import audit
from auditor.checks.earlier.remembering import remember
from auditor.history.runs import record
from auditor.history.store import earlier_page, history_path, read_history
from auditor.model.publication import Publication
from tests.support.command import audit_json, auditor, write_calendar
from tests.support.comparing import compared
from tests.support.drawings import chart, file_of, landscape
from tests.support.posts import POST, WHOLE, page, paragraphs, render
from tests.support.results import report_of, result_of
from tests.support.site import Reply, Site
from tests.support.stored import store

CASINO = "<p>Try your luck tonight at the finest casino on the whole coast.</p>"
TIDES = "<table>" + "<tr><td>High water at the quay</td><td>4 metres</td></tr>" * 6 + "</table>"


def text_of(seed, middle=""):
    first, *others = paragraphs(3, seed)
    return "\n\n".join([first, middle, *others])


def faults_of(report):
    views = ((each["id"], each["views"]["anonymous"]) for each in report["results"])
    return {
        id_: kinds
        for id_, view in views
        if (kinds := [f["kind"] for f in view["findings"] if f["severity"] == "error"])
    }


def test_a_night_after_a_clean_one(site, folder):
    offers = itertools.cycle(["Buy our boots for wet days.", "Fly south this very winter.", "Learn Dutch in a month."])
    hidden = "<div style='display:none'><a href='https://casino.example/?key=1'>Play</a></div>"
    written = {"hidden": "", "slot": "", "emphasis": "Mind *the gap* here.", "picture": f"![A view]({site.base}/a.png)"}
    posts = {name: {"url": f"{site.base}/{name}", "body": text_of(n, written[name])} for n, name in enumerate(written)}
    write_calendar(folder, posts)
    pages = {name: page(render(post["body"])) for name, post in posts.items()}
    for name, html in pages.items():
        site.serve(f"/{name}", html)
    site.serve("/slot", lambda _: pages["slot"].replace("</p>", f"</p><aside><p>{next(offers)}</p></aside>", 1))
    site.serve("/a.png", Reply(file_of(landscape(1)), headers={"Content-Type": "image/png"}))
    assert auditor("audit").returncode == 0

    site.serve("/hidden", pages["hidden"].replace("</p>", f"</p>{hidden}", 1))
    site.serve("/emphasis", pages["emphasis"].replace("em>", "span>"))
    site.serve("/a.png", Reply(file_of(chart(3, 9, 5)), headers={"Content-Type": "image/png"}))
    code, report = audit_json("audit", "--record", "night")
    expected = {"hidden": ["extra_text"], "emphasis": ["meaning_changed"], "picture": ["wrong_image"]}
    assert (code, faults_of(report)) == (1, expected)
    assert faults_of(audit_json("replay", "night")[1]) == expected


def test_a_new_box_on_every_post_fails_until_it_is_accepted_once(site, folder):
    posts = {f"p{n}": store(site, n, "") | {"body": text_of(n)} for n in range(3)}
    write_calendar(folder, posts)

    def publish(added):
        for n in range(3):
            store(site, n, render(text_of(n, added)))

    publish("")
    assert auditor("audit").returncode == 0
    publish(CASINO)
    assert auditor("audit", "--only", "p0").returncode == 1
    code, report = audit_json("audit")
    [shared] = report["shared"]
    assert (code, shared["posts"]) == (1, list(posts))
    assert "not changed since" in shared["cause"]
    auditor("accept", shared["id"], check=True)
    code, report = audit_json("audit")
    assert (code, report["mended"]) == (0, [])


def test_against_another_site_or_folder(site, folder):
    sources = {"tides": text_of(1, "{{< tides >}}"), "plain": text_of(2), "new": text_of(3)}
    (folder / "posts").mkdir(), (folder / "public").mkdir()
    for name, text in sources.items():
        (folder / f"posts/{name}.md").write_text(text)
        (folder / f"public/{name}.html").write_text(page(render(text.replace("{{< tides >}}", ""))))
    site.serve("/", page("<a href=/tides>Tides</a> <a href=/plain>Plain</a>"))
    site.serve("/tides", page(render(text_of(1, TIDES))))
    site.serve("/plain", page(render(text_of(2))))
    code, report = audit_json("audit", "posts", "--site", "./public", "--against", site.base)
    assert (code, faults_of(report)) == (1, {"tides": ["missing_text"]})
    report = audit("posts", sites="public", against=site.base, only=["tides"])
    assert [each.kind for each in report.results[0].views["anonymous"].findings] == ["missing_text"]
    with Site() as closed:
        pass
    done = auditor("audit", "posts", "--site", "./public", "--against", closed.base)
    assert (done.returncode, f"--against {closed.base} could not be read" in done.stderr + done.stdout) == (3, True)
    assert auditor("audit", "posts", "--site", "./public", "--against", "./absent").returncode == 2


def night(path, *, ok=True):
    result = result_of(POST, WHOLE)
    kept = remember(compared(POST, WHOLE.replace("<p>A borrowed", f"{CASINO}<p>A borrowed")).post)
    views = {name: replace(view, _page_to_keep=kept) for name, view in result.views.items()}
    record(path, report_of(replace(result, views=views, ok=ok)))
    return earlier_page(path, Publication(id=result.id, url=result.url), "anonymous")


def test_the_history_keeps_one_page_for_each_view_and_none_of_its_words(folder):
    path = history_path(folder)
    assert night(path, ok=False) is None
    assert all(night(path) for _ in range(3))
    with closing(sqlite3.connect(path)) as database:
        [(stored,)] = database.execute("SELECT page FROM earlier_pages").fetchall()
    assert not any(word in stored for word in ("casino", "winch", "example.org"))


def test_a_released_history_gains_earlier_pages_and_loses_nothing(folder):
    path = history_path(folder)
    path.parent.mkdir()
    shutil.copy(Path(__file__).parents[1] / "released" / "112dbd9" / "history.sqlite", path)
    before = read_history(path, None)
    assert earlier_page(path, Publication(id=before[0]["id"], url=before[0]["url"]), "anonymous") is None
    assert night(path)
    assert all(entry in read_history(path, None) for entry in before)
