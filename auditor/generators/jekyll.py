"""Jekyll, and kramdown, its Markdown."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache

from markdown_it.token import Token

from auditor.generators.project import Page, Project, underscored
from auditor.generators.settings import Settings, as_key, first_text, is_off, is_on, setting, tables, text_of, texts
from auditor.generators.syntax.rules import (
    Context,
    Dialect,
    Enclosure,
    Fenced,
    Include,
    IncludedFile,
    Inline,
    LineMarker,
    Rearrangement,
    Rewrite,
    Shown,
    When,
)
from auditor.generators.syntax.tags import raw_lines, statement
from auditor.inputs.own_files import OwnFiles
from auditor.markup.stand_ins import generated_html
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax


class Jekyll(Project):
    generator = "Jekyll"
    files = ("_config.{yml,yaml,toml}",)
    rank = 2  # Others share its file's name, and GitHub leaves that file in projects of every kind.
    dialect = "jekyll"
    content_key = "source"
    address_key, path_key = "url", "baseurl"

    def publishes_drafts(self) -> bool:
        return is_on(self.settings.get("show_drafts")) or is_on(self.settings.get("unpublished"))

    def publishes_future(self) -> bool:
        return is_on(self.settings["future"]) if "future" in self.settings else self._is_built_by_github_pages()

    def _is_built_by_github_pages(self) -> bool:
        """Says whether GitHub's own Jekyll builds the site, in which `future` is on by default."""
        top = self.root.parent if self.root.name == "docs" else self.root  # GitHub also publishes from docs/.
        workflows = "\n".join(text_of(path) for path in top.glob(".github/workflows/*.y*ml"))
        gems = text_of(self.root / "Gemfile") or text_of(top / "Gemfile")
        if re.search(r"(?m)^[^#\n]*(?:actions/jekyll-build-pages|gem[ (]+.github-pages.)", f"{workflows}\n{gems}"):
            return True
        hosts = (first_text(self.settings, "url").rstrip("/"), top.name)
        is_hosted = (self.root / "CNAME").exists() or any(host.lower().endswith(".github.io") for host in hosts)
        # With no workflow that builds the site, GitHub does so itself and ignores the Gemfile.
        has_own_build = re.search(r"(?i)jekyll[ -](?:b\b|build|action|deploy)|setup-ruby", workflows)
        return (is_hosted or ("remote_theme" in self.settings and not gems)) and not has_own_build

    def site_variables(self, own_files: OwnFiles) -> Settings:
        """Returns none if a second file, such as _config_production.yml, may overrule the first."""
        return self.settings if len(list(filter(own_files.own_file, self.root.glob("_config*.y*ml")))) == 1 else {}

    def possible_rule_against(self, page: Page) -> str | None:
        """Names a file with no front matter, which is copied as it is unless a plugin of GitHub Pages builds it."""
        is_converted = "_posts" in page.name.parts or text_of(page.path).startswith("---")
        return None if is_converted else "it has no front matter"

    def rules_against(self, page: Page) -> Iterator[str]:
        included = texts(self.settings.get("include"))
        name = page.name.as_posix()
        if not any(_jekyll_matches(name, each) or _jekyll_matches(page.path.name, each) for each in included):
            for pattern in texts(self.settings.get("exclude")):
                if _jekyll_matches(name, pattern):
                    yield f"`exclude` in {self.file.name} has `{pattern}`"
        collections = self._collections()
        known = {"_posts", "_drafts", *included, *collections}
        parts = page.name.parts
        if "_posts" in parts:  # An underscore hides a folder right below _posts, but not a deeper one.
            parts = parts[: parts.index("_posts") + 2]
        yield from underscored(part for part in parts if part not in known)
        for part in parts:
            if part in collections and part != "_posts" and not is_on(setting(collections[part], "output")):
                yield f"the collection {part} lacks `output: true`"
        is_in_collection = not {"_posts", *collections}.isdisjoint(parts)  # Other pages ignore this default.
        if is_in_collection and "published" not in page.front_matter and is_off(self._default(name, "published")):
            yield f"`defaults` in {self.file.name} says `published: false`"

    def _collections(self) -> Settings:
        """Returns the collections by their folders' names, since the settings' keys have no hyphens or capitals."""
        written = self.settings.get("collections")
        by_key = written if isinstance(written, dict) else dict.fromkeys(texts(written))
        home = self.content[0] / first_text(self.settings, "collections_dir")
        folders = {as_key(path.name[1:]): path.name for path in home.glob("_*")}
        return {folders.get(key, f"_{key}"): options for key, options in by_key.items()}

    def _default(self, name: str, key: str) -> object:
        """Returns the default with the longest path, or None if it depends on the type of page."""
        found = {}
        for default in tables(self.settings.get("defaults")):
            path, value = str(setting(default, "scope", "path") or ""), setting(default, "values", key)
            if value and _jekyll_matches(name, path):
                found[path] = None if setting(default, "scope", "type") else value
        return found[max(found, key=len)] if found else None


def _jekyll_matches(name: str, pattern: str) -> bool:
    pattern = pattern.lstrip("/")
    return name.startswith(pattern) or fnmatchcase(name, pattern)


_BUILT_IN = frozenset(("layout", "jekyll", "theme", "paginator", "include", "forloop"))
_DEFINITION = re.compile(statement(r"(?:assign|capture|for|tablerow)\s+([\w-]++).{0,1000}?"))
_OUTPUT = r"""\{\{-?\s*+(?:["'\d]|(?P<name>[\w-]++))[^{}\n]{0,300}+\}\}"""


@lru_cache(maxsize=1)  # It is asked once for each variable of one post.
def _names_and_escapes(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Returns the names that have a value in this post, and the output tags that it quotes between `raw` tags."""
    escaped = raw_lines(text)
    lines = list(enumerate(text.split("\n"), 1))
    names = (name for number, line in lines if number not in escaped for name in _DEFINITION.findall(line))
    quoted = (tag[0] for number, line in lines if number in escaped for tag in re.finditer(_OUTPUT, line))
    return _BUILT_IN.union(names), frozenset(quoted)


def _printed(found: re.Match[str], context: Context) -> str:
    """Marks a variable as generated.

    One with no value stays text, since Jekyll prints nothing for it, which is a loss.
    """
    names, quoted = _names_and_escapes(context.text)
    has_value = found["name"] is None or found["name"] in names
    return generated_html(found[0]) if has_value and found[0] not in quoted else found[0]


def _unpad_items(tokens: list[Token]) -> list[Token]:
    """Makes text of what follows five spaces after an item's mark, as kramdown does. CommonMark makes it code."""
    changed: list[Token] = []
    for token in tokens:
        item = changed[-1] if changed and changed[-1].type == "list_item_open" else None
        if token.type == "code_block" and item and item.map and token.map and item.map[0] == token.map[0]:
            text = Token("inline", "", 0, map=token.map, content=token.content.strip(), children=[])
            changed += [Token("paragraph_open", "p", 1, map=token.map), text, Token("paragraph_close", "p", -1)]
        else:
            changed.append(token)
    return changed


def _continue_items(tokens: list[Token]) -> list[Token]:
    """Reads on in a list's item after a fence that directly follows its text. CommonMark ends the list there."""
    changed, item_end, is_in_item = list(tokens), -1, False
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        if token.type == "code_block" and is_in_item:
            meta = {"fenced": Fenced("", token.content, Shown.MARKDOWN)}
            changed[index] = Token("enclosure", "", 0, map=[token.map[0] - 1, token.map[1]], meta=meta)
        is_in_item = token.type == "fence" and token.map[0] == item_end and tokens[index - 1].tag in ("ol", "ul")
        item_end = token.map[1]
    return changed


def _included(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    return [IncludedFile(found["name"], None if found["relative"] else ["_includes"])]


RULES = (
    # A file in `_includes` that is HTML is part of the theme, and stays an embed.
    Include(
        "include_relative",
        statement(
            r"include(?P<relative>_relative)?\s+(?P<name>[\w./-]{1,300}+)"
            r"(?(relative)|(?<!\.html)(?<!\.liquid)(?<!\.njk)(?<!\.svg))"
        ),
        _included,
    ),
    Rewrite("assigned_variable", rf"(?<![(\"'=/]){_OUTPUT}", _printed, raw=Syntax.TEMPLATE, when=When.KNOWN),
    Enclosure(
        "kramdown_comment_lines", r"\{::comment\}\s*$", r"^\{:/(?:comment)?\}$", Shown.COMMENT, raw=Syntax.DIRECTIVE
    ),
    Inline(
        "kramdown_comment",
        SpanKind.SYNTAX,
        r"\{::comment\}.{1,2000}?\{:/(?:comment)?\}",
        verbatim=True,
        raw=Syntax.DIRECTIVE,
    ),
    Rearrangement("padded_item", _unpad_items, when=When.KNOWN),
    Rearrangement("fence_in_item", _continue_items, when=When.KNOWN),
    LineMarker("kramdown_block_end", r"\^", when=When.KNOWN),  # It parts two lists, so the second counts from 1.
    LineMarker("kramdown_contents", r"(?:[*-]|1\.) .*\n[ \t]*\{:\s*toc\s*\}"),
    Inline(
        "kramdown_attributes",
        SpanKind.SYNTAX,
        r"\{:(?= ?(?:[#.]\w|[\w-]+=|toc|:))[^{}]{1,500}+\}",
        verbatim=True,
        raw=Syntax.ATTRIBUTES,
    ),
    Inline("kramdown_reference", SpanKind.SYNTAX, r"\{:[^{}]{1,500}+\}", verbatim=True, when=When.UNLESS_ANOTHER),
)

DIALECT = Dialect("jekyll", RULES, builds_on=("liquid", "pandoc"), generator="jekyll")
