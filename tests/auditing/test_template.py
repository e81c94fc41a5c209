"""Text that a site's other pages have too is its template, whichever posts are in the run."""

from tests.support.blog import Blog, text_of
from tests.support.command import audit_json, auditor, verdicts

NOTICE = "The mill is open to visitors on the first Sunday of each month."
DELETED = "The night crossing was dropped after the company had failed its inspection twice."


def test_a_notice_in_every_post_is_excused_by_name_and_a_stale_paragraph_is_not(site, folder):
    blog = Blog(site)
    for name in ("mill", "pond", "weir", "stale"):
        blog.write(name)
        blog.show(name, text=text_of(name).replace("\n\n", f"\n\n{DELETED if name == 'stale' else NOTICE}\n\n", 1))
    blog.list_in_sitemap()
    audit = ("audit", "posts", "--site", blog.base, "--no-history")
    report = audit_json(*audit, "--explain")[1]
    assert verdicts(report) == dict.fromkeys(("mill", "pond", "weir"), "complete") | {"stale": "incomplete"}
    [excused] = next(each for each in report["results"] if each["id"] == "mill")["views"]["anonymous"]["excused"]
    assert (excused["excuse"], excused["text"]) == ("template", NOTICE)
    alone = auditor(*audit, "--only", "mill", "--explain")
    assert (alone.returncode, "template: Most of the site's other pages" in alone.stdout) == (0, True)


def test_each_language_of_a_site_has_its_own_template(site, folder):
    blog, notices = Blog(site), {"en": NOTICE, "es": "El molino abre a las visitas el primer domingo de cada mes."}
    posts = {f"{name}-{language}": language for name in ("gate", "mill", "pond", "weir") for language in notices}
    for name, language in posts.items():
        blog.write(name)
        blog.show(name, text=f"{text_of(name)}\n\n{notices[language]}")
        site.pages[f"/{name}/"] = site.pages[f"/{name}/"].replace("<html>", f"<html lang={language}>")
    blog.list_in_sitemap()
    report = audit_json("audit", "posts", "--site", blog.base, "--no-history")[1]
    assert verdicts(report) == dict.fromkeys(posts, "complete")


def test_a_tag_that_gives_output_in_other_posts_must_give_some_in_each(site, folder):
    blog = Blog(site)
    for name, shown in {"mill": NOTICE, "pond": NOTICE, "weir": ""}.items():
        blog.write(name)
        source = folder / f"posts/{name}.md"
        opening = text_of(name).partition("\n\n")[0]
        source.write_text(source.read_text().replace(opening, f"{opening}\n\n{{{{< visits >}}}}", 1))
        blog.show(name, text=text_of(name).replace(opening, f"{opening}\n\n{shown}", 1))
    blog.list_in_sitemap()
    report = audit_json("audit", "posts", "--site", blog.base, "--no-history")[1]
    assert verdicts(report) == {"mill": "complete", "pond": "complete", "weir": "incomplete"}
