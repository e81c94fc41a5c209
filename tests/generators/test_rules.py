"""For each dialect rule: a page that renders it passes, one that loses text fails, and one that shows it raw says so."""

import pytest
from markdown_it import MarkdownIt

from auditor.generators.syntax.rules import CodeDirective, When
from auditor.model.syntax import Syntax
from tests.generators.samples import CODE, INLINE, OPENINGS, PROSE, RULES, SAMPLES
from tests.support.comparing import found

FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."
BEFORE, AFTER = "We looked closely at the", "before going home again that night."


class Post:
    """A post around one rule's sample."""

    def __init__(self, name, folder):
        self.name, self.sample = name, SAMPLES[name]
        dialect, self.rule = RULES.get(name) or RULES["possible_tag"]  # The reader of tags needs no rule for the rest.
        needs_dialect = self.rule.when is When.KNOWN or (isinstance(self.rule, CodeDirective) and self.rule.raw)
        self.options = {"folder": folder, "dialect": dialect.name if needs_dialect else ""}
        for file, text in (self.sample.files or {}).items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text)
        opening = "" if name in OPENINGS else f"{FIRST}\n\n"
        middle = f"{BEFORE} {self.sample.written} {AFTER}" if name in INLINE else self.sample.written
        self.markdown = f"{opening}{middle}\n\n{LAST}"

    def page(self):
        opening = "" if self.name in OPENINGS else f"<p>{FIRST}</p>"
        middle = f"<p>{BEFORE} {self.sample.shown} {AFTER}</p>" if self.name in INLINE else self.sample.shown
        return f"{opening}{middle}<p>{LAST}</p>"

    def damaged_pages(self):
        losses = (LAST, "before going home", PROSE, CODE)
        return [self.page().replace(lost, "") for lost in losses if lost in self.page()]

    def raw_page(self):
        keeps_html = self.rule.raw is not Syntax.HTML and "<!--" not in self.markdown
        return MarkdownIt("commonmark", {"html": keeps_html}).render(self.markdown)

    def kinds(self, page):
        return [kind for kind, _ in self.findings(page)]

    def findings(self, page, **options):
        source = f"---\nsubject: old water mill\n---\n{self.markdown}"
        return found(source, page, **self.options, **options)


@pytest.mark.parametrize("name", SAMPLES)
def test_rendered_passes_and_lost_fails(name, tmp_path):
    post = Post(name, tmp_path)
    assert post.kinds(post.page()) == []
    for page in post.damaged_pages():
        assert {"missing_text", "missing_code", "truncated"} & set(post.kinds(page)), page


@pytest.mark.parametrize("name", [name for name, (_, rule) in RULES.items() if rule.raw and name in SAMPLES])
def test_shown_raw_is_raw_markup(name, tmp_path):
    post = Post(name, tmp_path)
    assert "raw_markup" in post.kinds(post.raw_page())


def test_an_index_in_prose_is_no_reference():
    source = "The miller reads grid[row][wheel.size] before going home."
    assert found(source, f"<p>{source}</p>", dialect="mkdocs") == []
    assert found(source, f"<p>{source.replace('[wheel.size]', '')}</p>", dialect="mkdocs") != []
