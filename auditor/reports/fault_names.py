"""Everyday words for each kind of finding. A kind that is not listed here goes by its own name."""

from typing import NamedTuple

from auditor.model.findings import Finding


class FaultName(NamedTuple):
    label: str  # A few words, for a closed row or a filter.
    of_many: str  # It follows "14 posts on example.org".
    cause: str  # The likely cause, when many posts of one site have the fault.


_IMPORTER = "The site's importer or editor probably does this to every post."
_THEME = "One rule of the theme's styles is probably the cause."
_OWN_PREVIEW = "The site probably ignores the marker, and cuts each preview at a length of its own."

_NAMES = {
    "truncated": FaultName(
        "Cut short",
        "stop early",
        "The publisher probably closes the editor before it has saved, or the site limits a post's length.",
    ),
    "missing_text": FaultName(
        "Text lost", "lost text", "If the lost passages look alike, the site probably drops their kind of markup."
    ),
    "missing_code": FaultName(
        "Code lost", "lost code", "The site's importer probably does not know this way of writing a code block."
    ),
    "code_altered": FaultName(
        "Code altered", "have altered code", "The site's editor probably applies typography or templates to code."
    ),
    "code_as_text": FaultName("Code shown as prose", "show code as prose", _IMPORTER),
    "code_split": FaultName("Code block split", "have split code blocks", _IMPORTER),
    "missing_link": FaultName(
        "Link lost", "lost links", "The site probably strips links, or the publisher pastes plain text."
    ),
    "link_changed": FaultName("Link changed", "have changed links", "The site probably rewrites links' addresses."),
    "broken_link": FaultName(
        "Broken link", "have broken links", "The links were probably written for another place, or their target moved."
    ),
    "missing_image": FaultName(
        "Image lost", "lost images", "The publisher probably sends the text without uploading its images."
    ),
    "broken_image": FaultName(
        "Broken image", "have broken images", "The images probably moved, or their host refuses other sites."
    ),
    "wrong_image": FaultName(
        "Wrong picture", "show wrong pictures", "The site or its cache probably keeps older files of the same names."
    ),
    "missing_embed": FaultName("Embed lost", "lost embeds", "The site probably allows no frames or scripts in a post."),
    "missing_formula": FaultName(
        "Formula lost", "lost formulas", "The site's formula renderer is probably missing, or lacks a macro."
    ),
    "duplicated": FaultName(
        "Text doubled", "show text twice", "The publisher probably appends where it should replace."
    ),
    "duplicate_post": FaultName(
        "Published twice", "are published twice", "The publisher probably makes a new post when it tries again."
    ),
    "raw_markup": FaultName(
        "Markup shown", "show raw markup", "The site probably does not speak the dialect that the sources are in."
    ),
    "garbled_text": FaultName(
        "Garbled text", "have garbled text", "A step on the way probably reads or writes the wrong encoding."
    ),
    "text_changed": FaultName(
        "Words changed", "have changed words", "The posts were probably edited on the site, and the sources were not."
    ),
    "meaning_changed": FaultName(
        "Meaning changed", "changed their meaning", "The site probably drops signs or formatting that carry meaning."
    ),
    "structure_lost": FaultName("Structure lost", "lost their structure", "The publisher probably pastes plain text."),
    "structure_changed": FaultName("Structure changed", "changed their structure", _IMPORTER),
    "extra_text": FaultName("Text added", "have added text", "The theme or a plugin probably adds it to every post."),
    "leaked_text": FaultName(
        "Private text shown", "show private text", "The publisher probably sends front matter and comments as text."
    ),
    "out_of_order": FaultName("Out of order", "are out of order", "The publisher probably sends all parts at once."),
    "title_mismatch": FaultName(
        "Wrong title", "lack their titles", "The publisher probably does not read the front matter's title."
    ),
    "unpublished": FaultName(
        "Still a draft", "are still drafts", "The publisher probably saves each post and never publishes it."
    ),
    "draft_is_live": FaultName("Draft is live", "are drafts that are live", "The site is probably built with drafts."),
    "noindex": FaultName(
        "Hidden from search",
        "are hidden from search",
        "A setting of the whole site probably turns search engines away.",
    ),
    "canonical_mismatch": FaultName(
        "Wrong canonical address", "name the wrong canonical address", "The publisher probably does not pass it on."
    ),
    "paid_text_in_markup": FaultName(
        "Paid text in the markup", "hold paid text in their markup", "The paywall probably only hides it with a style."
    ),
    "paywall_too_late": FaultName("Paywall too late", "have their paywall too late", _OWN_PREVIEW),
    "paywall_too_early": FaultName("Paywall too early", "have their paywall too early", _OWN_PREVIEW),
    "broken_embed": FaultName("Embed broken", "have broken embeds", "The site's security policy probably blocks them."),
    "covered": FaultName("Text covered", "are covered", "A script of the theme's probably fails to lift its screen."),
    "unreadable_on_phone": FaultName("Unreadable on a phone", "cannot be read whole on a phone", _THEME),
    "unreadable_in_dark": FaultName("Unreadable in the dark", "cannot be read whole in the dark scheme", _THEME),
    "unstyled": FaultName("Styles lost", "have lost their styles", "The pages probably name an older build's files."),
    "missing_alt": FaultName("Alt text lost", "lost alt text", _IMPORTER),
    "broken_card": FaultName("Sharing picture gone", "have a dead sharing picture", "The theme probably names it."),
    "date_mismatch": FaultName("Wrong date", "have the wrong date", "The site probably gives the day of its build."),
    "author_mismatch": FaultName("Wrong author", "name the wrong author", "The site probably names its own account."),
    "not_checked": FaultName("Not checked", "have parts that were not checked", ""),
}


def label_of(finding: Finding) -> str:
    if finding.kind == "truncated" and finding.extent == (0, finding.extent[1]) and finding.extent[1]:
        return "Empty page"
    if finding.kind == "missing_text" and finding.element:
        return f"Text lost from a {finding.element}"
    return fault_name(finding.kind).label


def fault_name(kind: str) -> FaultName:
    words = kind.replace("_", " ")
    return _NAMES.get(kind) or FaultName(words.capitalize(), f"have the finding “{words}”", _IMPORTER)
