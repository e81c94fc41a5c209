"""What a static site generator's own files say: the site's address, and which files shape every page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.inputs.validation import check_url


class _Configuration(NamedTuple):
    files: str  # A pattern, from the project's folder.
    address_key: str = ""
    path_key: str = ""  # Some generators keep the address's path apart.


_DATA_SUFFIXES = ("toml", "y*ml", "json")
_CONFIGURATIONS = (
    *(_Configuration(f"hugo.{suffix}", "baseURL") for suffix in _DATA_SUFFIXES),
    _Configuration("config/_default/*", "baseURL"),
    *(_Configuration(f"config.{suffix}", "base_?URL") for suffix in _DATA_SUFFIXES),  # Hugo and Zola.
    _Configuration("zola.toml", "base_url"),
    _Configuration("_config.y*ml", "url", "baseurl"),  # Jekyll and Hexo.
    _Configuration("mkdocs.y*ml", "site_url"),
    _Configuration("_quarto.y*ml", "site-url"),
    _Configuration("astro.config.*", "site", "base"),
    _Configuration("docusaurus.config.*", "url", "baseUrl"),
    _Configuration("gatsby-config.*", "siteUrl"),
    _Configuration("publishconf.py", "SITEURL"),  # Pelican.
    _Configuration("pelicanconf.py", "SITEURL"),
    _Configuration("conf.py", "html_baseurl"),  # Sphinx.
    _Configuration("*eleventy*js"),
    _Configuration("next.config.*"),
    _Configuration("nuxt.config.*"),
    _Configuration("book.toml"),
    _Configuration(".vitepress/config.*"),
)
# Besides its configuration, these decide how a generator renders every post.
_THEME = re.compile(
    r"(?:src/)?(?:_?(?:themes?|layouts|includes|sass|plugins|templates|extensions|components)|overrides|config"
    r"|\.vitepress|_?data|i18n)(?:/.*)?|.*\.(?:s?css|sass|less|styl)"
    r"|Gemfile(?:\.lock)?|go\.(?:mod|sum)|package(?:-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|requirements\.txt"
)
# A theme may keep its scripts and templates anywhere, so only those that plainly serve something else are left out.
_SCRIPT_OR_TEMPLATE = re.compile(r"\.(?:[cm]?[jt]sx?|vue|svelte|astro|njk|liquid|hbs|ejs|pug|j2|jinja2?|tmpl)$")
_NOT_THE_THEMES = frozenset({".github", "test", "tests", "examples", "snippets"})
_PLACEHOLDER = re.compile(r"https?://(?:[\w-]+\.)*(?:example\.(?:com|org)|yoursite\.com)(?:/|$)")
# With no slash before it, a word is a path only if it is no null, no address, and no name in a script.
_PATH = r"""(?:/|(?<=["'])(?=\w[\w./-]*["'])|(?!null\b|nil\b)(?=\w[\w/-]*[ \t]*(?:#.*)?$))"""
_FOLDERS_UP = 4  # Astro keeps posts in src/content/docs/blog.


def is_project(folder: Path) -> bool:
    return any(next(folder.glob(each.files), None) for each in _CONFIGURATIONS)


def configured_site(posts: Path) -> tuple[str, Path] | None:
    """The site's address and the file that gives it, from the project that a folder of posts belongs to."""
    folder = posts.resolve()
    project = next(filter(is_project, (folder, *folder.parents[:_FOLDERS_UP])), None)
    return next(_addresses(project), None) if project else None


def shapes_every_page(path: PurePath) -> bool:
    """Whether a file, named from its project's folder, is part of the configuration or the theme."""
    is_configuration = any(("/" / path).match(f"/{each.files}") for each in _CONFIGURATIONS)
    is_script = bool(_SCRIPT_OR_TEMPLATE.search(path.name)) and _NOT_THE_THEMES.isdisjoint(path.parts)
    return is_configuration or is_script or bool(_THEME.fullmatch(path.as_posix()))


def _addresses(project: Path) -> Iterator[tuple[str, Path]]:
    for configuration in filter(lambda each: each.address_key, _CONFIGURATIONS):
        for file in sorted(project.glob(configuration.files)):
            with suppress(InputError, ValueError):  # Another file may still give an address.
                text = read_text(file)
                address = _value(text, configuration.address_key, "https?://")
                path = _value(text, configuration.path_key, _PATH) if configuration.path_key else ""
                path = path and "/" + path.removeprefix("/")  # Jekyll adds the slash.
                address = address if address.rstrip("/").endswith(path.rstrip("/")) else address.rstrip("/") + path
                if not _PLACEHOLDER.match(address):
                    yield check_url(address), file


def _value(text: str, key: str, start: str) -> str:
    """A setting in YAML, TOML, JSON, JavaScript or Python, which is never run. The least indented is the site's."""
    pattern = rf"""^([ \t]*)(?:[^#/\n]*[{{,] *)?["']?{key}["']? *[:=] *["'`]?({start}[^\s"'`,#]*)"""
    found = re.findall(pattern, text, re.MULTILINE | re.IGNORECASE)
    return str(min(found, key=lambda each: len(each[0]), default=("", ""))[1])
