"""The version that is built from the sources is found though no sitemap or link names it."""

import subprocess

import pytest

from tests.support.blog import index_page, text_of
from tests.support.site import Reply

NAMES = ("mill", "weir", "pond")
MIKE = '[{"version": "1.0", "aliases": []}, {"version": "dev", "title": "Main", "aliases": []}]'
SWITCHER = '[{"name": "Old", "url": "/1.0/"}, {"name": "Main", "url": "/dev/"}]'
SCRIPT = "return [{ name: 'Old', url: '/1.0' }, { name: 'Main', url: '/dev' }];"
DOCUMENTER = 'var DOC_VERSIONS = [\n  "1.0",\n  "dev",\n];'


def publish(blog, head, names=NAMES):
    """The last release is at the root, and lacks the last paragraph of each source."""
    for name in names:
        blog.write(name, text_of(name, 8))
    blog.site.serve("/", index_page([blog.show(name, text=text_of(name, 7)) for name in names], after=head))
    blog.list_in_sitemap()
    blog.site.serve("/dev/", index_page([blog.show(name, f"/dev/{name}/", text_of(name, 8)) for name in names]))
    blog.urls = {path: url for path, url in blog.urls.items() if "/dev/" not in path}


def paths(blog):
    return {url.removeprefix(blog.base) for post in blog.discover().posts for url in post.urls}


@pytest.mark.parametrize(
    ("head", "path", "listed"),
    [
        ('<script type="application/json">{"version": {"provider": "mike"}}</script>', "/versions.json", MIKE),
        ('<script src="versions.js"></script>', "/versions.js", DOCUMENTER),
        ('<script src="versions.js"></script>', "/versions.js", SCRIPT),
        ("<script>options.url = '/_static/switcher.json'</script>", "/_static/switcher.json", SWITCHER),
        ('<select id="version-menu"><option value="/dev/index.html">Main</select>', "/unused", ""),
        ('<script src="pkgdown.js"></script>', "/unused", ""),
    ],
)
def test_the_site_tells_of_the_version_that_has_the_sources_text(blog, head, path, listed):
    publish(blog, head)
    blog.site.serve(path, Reply(listed))
    assert paths(blog) == {f"/dev/{name}/" for name in NAMES}
    assert "/1.0/" not in [request.path for request in blog.site.requests]


def test_a_site_that_tells_of_no_versions_is_not_searched_for_them(blog):
    publish(blog, "")
    assert paths(blog) == {f"/{name}/" for name in NAMES}


def test_a_root_that_forwards_to_a_release_may_have_the_main_branch_beside_it(blog):
    publish(blog, "")
    released = [blog.show(name, f"/latest/{name}/", text_of(name, 7)) for name in NAMES]
    for name in NAMES:
        blog.site.serve(f"/{name}/", Reply("", status=404))
    blog.site.serve("/sitemap.xml", Reply("", status=404))
    blog.site.serve("/latest/", index_page(released))
    blog.site.serve("/", '<meta http-equiv="refresh" content="0;url=/latest/">')
    assert paths(blog) == {f"/dev/{name}/" for name in NAMES}


def test_a_lone_sources_copy_in_another_version_is_no_duplicate(blog):
    publish(blog, '<script src="pkgdown.js"></script>', ["mill"])
    assert blog.states() == {"mill": "found"}


def test_of_two_versions_with_the_same_text_the_one_built_from_a_tag_is_not_the_sources(blog):
    publish(blog, '<script src="pkgdown.js"></script>')
    for name in NAMES:
        link = f'<a href="https://forge.test/mill/blob/v1.0/posts/{name}.md">Source</a>'
        blog.show(name, text=text_of(name, 8), after=link)
    assert paths(blog) == {f"/dev/{name}/" for name in NAMES}


@pytest.mark.parametrize(("cut", "version"), [((), "/dev"), (NAMES[:1], "/dev"), (NAMES, "")])
def test_the_main_branchs_version_wins_over_an_equal_release_unless_it_lags_behind(blog, cut, version):
    publish(blog, '<script src="pkgdown.js"></script>')
    for name in NAMES:
        blog.show(name, text=text_of(name, 8))
    for name in cut:
        blog.show(name, f"/dev/{name}/", text_of(name, 6))
    assert paths(blog) == {f"{version}/{name}/" for name in NAMES}


@pytest.mark.parametrize(("tag", "version"), [("v1.0.2", ""), ("nightly", "/dev")])
def test_a_checkout_of_a_release_is_paired_with_the_release(blog, tag, version):
    publish(blog, '<script src="pkgdown.js"></script>')
    for name in NAMES:
        blog.show(name, text=text_of(name, 8))
    for command in ("init", "-c user.name=Test -c user.email=test@mill.test commit --allow-empty -m Go", f"tag {tag}"):
        subprocess.run(["git", *command.split()], check=True, capture_output=True)
    assert paths(blog) == {f"{version}/{name}/" for name in NAMES}


@pytest.mark.parametrize(("own", "old", "state"), [("writing", "blog", "duplicate"), ("v2", "v1", "found")])
def test_copies_that_dated_posts_left_behind_in_a_move_are_duplicates_and_no_version(blog, own, old, state):
    for name in (*NAMES, "lock"):
        blog.write(name, header="date: 2025-06-24\n"), blog.show(name, f"/{own}/{name}/")
    for name in NAMES:
        blog.show(name, f"/{old}/{name}/")
    blog.list_in_sitemap()
    assert blog.states() == dict.fromkeys(NAMES, state) | {"lock": "found"}


def test_pages_made_of_sphinxs_copies_of_the_sources_are_no_version(blog):
    for name in NAMES:
        blog.write(name), blog.show(name, f"/{name}.html"), blog.show(name, f"/_sources/{name}.html")
    blog.list_in_sitemap()
    assert paths(blog) == {f"/{name}.html" for name in NAMES}
    assert not blog.discover().warnings
