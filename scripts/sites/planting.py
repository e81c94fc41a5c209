"""Plants damage in a captured page, where it is certain to be a loss.

The source is read with a plain Markdown parser, so that the auditor's own reading has no say in what is damaged.
"""

import copy
import json
import re
import unicodedata
from collections import Counter

from lxml import html
from markdown_it import MarkdownIt

CJK = "\u3040-\u30ff\u3400-\u9fff"
MARKDOWN = MarkdownIt("commonmark").enable("table")
FOREIGN_TEXT = "Our earlier advice was to leave the kettle on overnight, whatever the neighbours might say about it."


def words(text):
    return tuple(re.findall(f"[{CJK}]|[^\\W{CJK}]+", unicodedata.normalize("NFKC", text).casefold()))


def markdown_of(path):
    text = path.read_text("utf-8", "replace")
    if path.suffix != ".ipynb":
        return text
    cells = json.loads(text)["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


class Page:
    """A fresh copy of a capture. Each method in DAMAGE changes it and says how, or returns None if it cannot."""

    def __init__(self, capture, source_path, random):
        self.random = random
        self.root = html.document_fromstring(capture or "<p></p>")
        self.source = html.document_fromstring(f"<p></p>{MARKDOWN.render(markdown_of(source_path))}")
        self.paragraphs = self.own("p", least_words=10)

    @property
    def html(self):
        return html.tostring(self.root, encoding="unicode")

    def own(self, tag, least_words):
        """The page's elements whose words are those of one such element of the source, and nowhere else on the page."""
        written = Counter(words(element.text_content()) for element in self.source.iter(tag))
        everything = " ".join(words(self.root.text_content()))
        shown = ((element, words(element.text_content())) for element in self.root.iter(tag))
        return [
            element
            for element, text in shown
            if len(text) >= least_words and written[text] == 1 and everything.count(" ".join(text[1:-1])) == 1
        ]

    @property
    def body(self):
        around_all = set.intersection(*(set(paragraph.iterancestors()) for paragraph in self.paragraphs))
        return next(element for element in self.paragraphs[0].iterancestors() if element in around_all)

    def drop(self, elements):
        if not elements:
            return None
        (element := self.random.choice(elements)).drop_tree()
        return element.text_content()[:60] or element.get("src")

    def edit(self, pattern, change):
        """Changes one match in the plain text with which a paragraph begins. Formulas are left alone."""
        plain = (
            paragraph for paragraph in self.paragraphs if paragraph.text and not re.search(r"[$\\]", paragraph.text)
        )
        if not (
            matches := [(paragraph, found) for paragraph in plain for found in re.finditer(pattern, paragraph.text)]
        ):
            return None
        paragraph, found = self.random.choice(matches)
        paragraph.text = paragraph.text[: found.start()] + change(found[0]) + paragraph.text[found.end() :]
        return f"{found[0]!r} as {change(found[0])!r}"

    def edit_code(self, change):
        for block in self.own("pre", least_words=8):
            lines = block.text_content().rstrip().split("\n")
            if len(lines) > 2 and len(words(lines[-1])) > 1 and lines.count(lines[-1]) == 1:
                block[:], block.text = [], "\n".join(change(lines))
                return lines[-1][:60]
        return None

    def links(self):
        written = {(link.get("href"), words(link.text_content())) for link in self.source.xpath("//a[@href]")}
        return [
            link
            for link in self.body.xpath(".//a[starts-with(@href, 'http')]")
            if (link.get("href"), label := words(link.text_content())) in written
            if label and "." not in link.text_content()
        ]

    def cut(self):
        if len(self.paragraphs) < 3:
            return None
        first, body = self.paragraphs[int(len(self.paragraphs) * self.random.uniform(0.41, 0.72))], self.body
        level = first
        while level is not body:
            level.tail = None
            for later in list(level.itersiblings()):
                later.getparent().remove(later)
            level = level.getparent()
        return self.drop([first])

    def double(self):
        if len(self.paragraphs) < 3:
            return None
        for child in list(body := self.body):
            body.append(renumbered(child))
        return "all of it"

    def add_paragraph(self):
        if len(self.paragraphs) < 2:
            return None
        before = self.random.choice(self.paragraphs[:-1])
        before.addnext(added := renumbered(before))
        added[:], added.text, added.tail = [], FOREIGN_TEXT, None
        return f"after {before.text_content()[:40]}"

    def unlink(self):
        if not (links := self.links()):
            return None
        (link := self.random.choice(links)).drop_tag()
        return link.get("href")

    def redirect_link(self):
        if not (links := self.links()):
            return None
        (link := self.random.choice(links)).set("href", "https://elsewhere.example/")
        return link.text_content()

    def drop_image(self):
        def name(image):
            return image.get("src", "").rpartition("/")[2]

        written, shown = (Counter(map(name, tree.iter("img"))) for tree in (self.source, self.root))
        return self.drop([image for image in self.body.iter("img") if written[name(image)] == shown[name(image)] == 1])


def renumbered(element):
    """A copy, with numbers that no element of a capture has."""
    twin = copy.deepcopy(element)
    for inner in twin.xpath("descendant-or-self::*[@data-number]"):
        inner.set("data-number", str(int(inner.get("data-number")) + 1_000_000))
    return twin


LONG_WORD = f"(?<= )[^\\W\\d_{CJK}]{{6,}}(?= )|(?<=[{CJK}])[{CJK}]{{2}}(?=[{CJK}])"
PHRASE = f"(?<=\\w )(?:[^\\W\\d{CJK}]{{2,}} ){{5}}(?=\\w)|(?<=[{CJK}])[{CJK}]{{12}}"
DAMAGE = {
    "cut short": Page.cut,
    "doubled": Page.double,
    "paragraph dropped": lambda page: page.drop(page.paragraphs[1:-1]),
    "paragraph added": Page.add_paragraph,
    "list item dropped": lambda page: page.drop(page.own("li", least_words=3)),
    "phrase dropped": lambda page: page.edit(PHRASE, lambda _: ""),
    "word dropped": lambda page: page.edit(LONG_WORD, lambda _: ""),
    "word changed": lambda page: page.edit(LONG_WORD, lambda word: "kettles" if len(word) > 2 else "鸚鵡"),
    "word added": lambda page: page.edit(LONG_WORD, lambda word: f"{word} hardly" if len(word) > 2 else f"{word}鸚鵡"),
    "number changed": lambda page: page.edit(r"(?<= )\d+(?= )", lambda number: str(int(number) + 3)),
    "code block dropped": lambda page: page.drop(page.own("pre", least_words=4)),
    "code line dropped": lambda page: page.edit_code(lambda lines: lines[:-1]),
    "code line added": lambda page: page.edit_code(lambda lines: [*lines[:-1], "rm -rf ~/notes", lines[-1]]),
    "link dropped": Page.unlink,
    "link changed": Page.redirect_link,
    "image dropped": Page.drop_image,
}


def damaged_pages(capture, source_path, random):
    """One copy for each kind of damage that the page can take, in a random order: its kind, how, and its HTML."""
    page = None
    for kind in random.sample(sorted(DAMAGE), len(DAMAGE)):
        page = page or Page(capture, source_path, random)
        if page.paragraphs and (how := DAMAGE[kind](page)):
            yield kind, how, page.html
            page = None
