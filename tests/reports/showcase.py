"""A small site with one post for each thing that the HTML report must draw, audited for real on two nights."""

import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.command import auditor, cookie, write_calendar, write_profile
from tests.support.posts import HEAD, POST, TAIL, WHOLE, page, paragraphs, render
from tests.support.site import Reply, Site

SECRET = "c00kie-s3cret-value"
STYLE = (
    "<style>body{max-width:40rem;margin:2rem auto;font:18px/1.6 Georgia,serif}"
    "pre{background:#f3f1ea;padding:1em;font-size:15px}.paywall{padding:2em;background:#eee}</style>"
)
PAYWALL = "<div class=paywall>Subscribe to read on</div>"
PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
LONG = paragraphs(120, seed=1)
CODE = "\n".join(f"level_{number} = gauge.read(station={number})" for number in range(60))
TABLE = "<table><tr><td>Spring tide</td><td>five metres at the outer sill</td></tr><tr><td>Neap tide</td><td>two metres at most</td></tr></table>"
HEBREW = "Python היא שפת תכנות שבה כתבנו את התוכנה של טחנת הגאות."
HEBREW_OPENING = "טחנת הגאות שבקצה הרחוב שלנו לא טחנה קמח מאז החורף של הסערה הגדולה."
HEBREW_ENDING = "בספטמבר הגלגל כבר הסתובב ועיתון הקהילה פרסם תצלום שלו בעמוד הראשון."
EDIT = "The wheel has since been painted, and it now drives a small dynamo for the lamps."
PICTURES = f"{POST}\n![The wheel]({PIXEL})\n\nThe stones came up from the cellar on rollers.\n\n![The stones](https://example.org/stones.png)\n\nThey weigh a ton each.\n"


def _posts():
    """Each post's title, source, page on the second night, and further keys. On the first night all are whole."""
    listing = f"{POST}\n```python\n{CODE}\n```\n\nThat reads every gauge.\n"
    tabled = POST.replace("## Dressing", f"{TABLE}\n\n## Dressing")
    restricted = {"access": "restricted", "profile": "member"}
    return {
        "cut": ("Restoring the tide mill", POST, HEAD, {}),
        "long": ("A year at the mill", "\n\n".join(LONG), render("\n\n".join(LONG[:100] + LONG[101:])), {}),
        "code": ("Reading the gauges", listing, render(listing.replace("level_41 = gauge.read(station=41)\n", "").replace("station=50)", "station=5O)")), {}),
        "garbled": ("A café by the pond", POST.replace("ten minutes", "ten naïve minutes at 15 °C"), WHOLE.replace("ten minutes", "ten naÃ¯ve minutes at -15 °C"), {}),
        "doubled": ("Notes on oak", POST, WHOLE + WHOLE, {}),
        "pictures": ("The mill in pictures", PICTURES, render(PICTURES.replace("![The stones](https://example.org/stones.png)", "")), {}),
        "hebrew": ("Python בטחנת הגאות", f"{HEBREW_OPENING}\n\n{HEBREW}\n\n{HEBREW_ENDING}", render(f"{HEBREW_OPENING}\n\n{HEBREW_ENDING}"), {}),
        "stale": ("Painting the wheel", f"{POST}\n{EDIT}\n", WHOLE, {}),
        **{f"table-{month}": (f"Tides for {month}", tabled, WHOLE, {}) for month in ("May", "June", "July")},
        "walled": ("The miller's accounts", POST, {"member": WHOLE, "stranger": HEAD + PAYWALL}, restricted),
        "leaked": ("The members' recipe", POST, WHOLE, restricted),
        "late": ("What the miller earned", POST.replace("## Opening", "<!-- paywall -->\n\n## Opening"), {"member": WHOLE, "stranger": HEAD + PAYWALL}, restricted),
        "both": ("A winter's repairs", POST, {"member": f"{HEAD}<p>Welcome back, {SECRET}</p>{TAIL[TAIL.index('<h2>') :]}<a href=/logout>Sign out</a>", "stranger": HEAD + PAYWALL}, restricted),
        "reworded": ("A winch from Łódź", POST, WHOLE.replace("borrowed winch", "hired winch"), {}),
        "accepted": ("The parish newsletter", POST, WHOLE.replace("href=", "title="), {"accept": ["missing_link"]}),
        "gone": ("Last year's open day", POST, Reply("Gone", 410), {}),
        "unseen": ("Crème de la mill", POST, Reply("No", 403), {}),
        "mended": ("Dressing the stones again", POST, WHOLE, {}),
        "index": (None, POST, WHOLE, {"source": "sluice-gate/index.md", "platform": "ghost"}),
    }  # fmt: skip


def _serve(site, name, title, shown):
    def reply(request):
        body = shown["member" if SECRET in request.cookies else "stranger"] if isinstance(shown, dict) else shown
        return body if isinstance(body, Reply) else page(body, title=title or "A post", head=STYLE)

    return site.serve(f"/{name}", reply)


def audit_showcase(folder, *options):
    """Returns the second night's run."""
    write_profile(folder, "member", cookie("session", SECRET))
    with Site() as site:

        def publish(posts):
            entries = {}
            for name, (title, source, shown, keys) in posts.items():
                entries[name] = {"url": _serve(site, name, title, shown), "source": f"{name}.md", **keys}
                path = folder / entries[name]["source"]
                path.parent.mkdir(exist_ok=True)
                path.write_text(f'---\ntitle: "{title}"\n---\n{source}' if title else source)
            write_calendar(folder, entries | {"planned": {}})

        posts = _posts()
        first_night = {"stale": WHOLE, "cut": WHOLE, "mended": HEAD, "gone": Reply("Gone", 410)}
        publish({name: (posts[name][0], POST, shown, {}) for name, shown in first_night.items()})
        auditor("audit", "--per-host", 8, cwd=folder)
        publish(posts)
        return auditor("audit", "--per-host", 8, *options, cwd=folder)


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=os.environ["AUDITOR_BROWSER"]) as browser,
    ):
        yield browser
