"""The web frameworks that add no syntax, and in which the site's own code picks the pages."""

from auditor.generators.project import Page, Project, underscored
from auditor.generators.settings import SCRIPT, is_off, is_on

_HIDING_KEYS = ("hide", "hidden", "private", "archived", "isdraft")


_SHOWING_KEYS = ("publish", "visible", "ispublished")


class RoutedByCode(Project):
    """The site's own code decides which files become pages, and that code is never run."""

    rank = 1
    builds_readmes = False
    has_schedule = True  # Most themes add one.

    def possible_rule_against(self, page: Page) -> str | None:
        header = page.front_matter
        marks = [key for key in _HIDING_KEYS if is_on(header.get(key))]
        marks += [key for key in _SHOWING_KEYS if is_off(header.get(key))]
        return f"it says `{marks[0]}: {header[marks[0]]}`" if marks else next(underscored([page.path.name]), None)


class NextJs(RoutedByCode):
    generator = "Next.js"
    files = (f"next.config.{SCRIPT}",)
    path_key = "basepath"


class Gatsby(RoutedByCode):
    generator = "Gatsby"
    files = (f"gatsby-config.{SCRIPT}",)
    address_key = "siteurl"


class Nuxt(RoutedByCode):
    generator = "Nuxt"
    files = (f"nuxt.config.{SCRIPT}",)
