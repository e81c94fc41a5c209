"""Where a folder of built pages is served."""

import httpx
import pytest

from auditor.discovery.built_site import BuiltSite, serve

LIVE = "https://me.invalid"


def built(folder, files):
    for name, text in ({"index.html": "", "a/index.html": "A", "b.html": "B", "site.css": ""} | files).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return BuiltSite(folder)


def locs(*paths):
    return "".join(f"<url><loc>{LIVE}{path}</loc></url>" for path in paths)


@pytest.mark.parametrize(
    ("files", "base"),
    [
        ({"index.html": f'<link rel="canonical" href="{LIVE}/repo/"><link href="site.css">'}, "/repo"),
        ({"index.html": f'<link href="{LIVE}/repo/index.html" rel="canonical">'}, "/repo"),
        ({"index.html": f"<link rel=canonical href={LIVE}/repo>"}, "/repo"),
        ({"index.html": f"<link rel=canonical href={LIVE}>"}, ""),
        ({"index.html": f"<link rel=canonical href={LIVE}/a/>"}, ""),
        ({"sitemap.xml": locs("/en/1.0/a/", "/en/1.0/b.html")}, "/en/1.0"),
        ({"sitemap.xml": locs("/a/", "/a/a/", "/a/b")}, "/a"),
        ({"sitemap.xml": locs("/gone/", "/a/", "/")}, ""),
    ],
)
def test_the_base_path_is_learnt_from_the_pages_own_addresses(folder, files, base):
    site = built(folder, files)
    assert (site.base, site.hosts) == (base, ["me.invalid"])


def test_a_slash_after_a_files_name_redirects_as_on_netlify(folder):
    with serve(built(folder, {"sitemap.xml": locs("/repo/")})) as home:
        reply = httpx.get(f"{home}b/", follow_redirects=True)
    assert (reply.url.path, reply.text) == ("/repo/b", "B")
