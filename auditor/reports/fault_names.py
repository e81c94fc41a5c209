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

_NAMES = {  # Each kind has the fields of a `FaultName`.
    "truncated": (
        "Cut short",
        "stop early",
        "The publisher probably closes the editor before it has saved, or the site limits a post's length.",
    ),
    "missing_text": (
        "Text lost",
        "lost text",
        "If the lost passages look alike, the site probably drops their kind of markup.",
    ),
    "missing_code": (
        "Code lost",
        "lost code",
        "The site's importer probably does not know this way of writing a code block.",
    ),
    "code_altered": (
        "Code altered",
        "have altered code",
        "The site's editor probably applies typography or templates to code.",
    ),
    "code_as_text": ("Code shown as prose", "show code as prose", _IMPORTER),
    "code_split": ("Code block split", "have split code blocks", _IMPORTER),
    "missing_link": ("Link lost", "lost links", "The site probably strips links, or the publisher pastes plain text."),
    "link_changed": ("Link changed", "have changed links", "The site probably rewrites links' addresses."),
    "broken_link": (
        "Broken link",
        "have broken links",
        "The links were probably written for another place, or their target moved.",
    ),
    "missing_image": (
        "Image lost",
        "lost images",
        "The publisher probably sends the text without uploading its images.",
    ),
    "broken_image": (
        "Broken image",
        "have broken images",
        "The images probably moved, or their host refuses other sites.",
    ),
    "wrong_image": (
        "Wrong picture",
        "show wrong pictures",
        "The site or its cache probably keeps older files of the same names.",
    ),
    "stale_media": (
        "Old picture or video",
        "show pictures or videos that their sources dropped",
        "A deploy probably failed, or a cache still serves the earlier pages.",
    ),
    "missing_embed": ("Embed lost", "lost embeds", "The site probably allows no frames or scripts in a post."),
    "missing_formula": (
        "Formula lost",
        "lost formulas",
        "The site's formula renderer is probably missing, or lacks a macro.",
    ),
    "duplicated": ("Text doubled", "show text twice", "The publisher probably appends where it should replace."),
    "duplicate_post": (
        "Published twice",
        "are published twice",
        "The publisher probably makes a new post when it tries again.",
    ),
    "raw_markup": (
        "Markup shown",
        "show raw markup",
        "The site probably does not know the kind of Markdown that the sources use.",
    ),
    "garbled_text": (
        "Garbled text",
        "have garbled text",
        "A step on the way probably reads or writes the wrong encoding.",
    ),
    "text_changed": (
        "Words changed",
        "have changed words",
        "The posts were probably edited on the site, and the sources were not.",
    ),
    "meaning_changed": (
        "Meaning changed",
        "changed their meaning",
        "The site probably drops signs or formatting that carry meaning.",
    ),
    "structure_lost": ("Structure lost", "lost their structure", "The publisher probably pastes plain text."),
    "structure_changed": ("Structure changed", "changed their structure", _IMPORTER),
    "extra_text": ("Text added", "have added text", "The theme or a plugin probably adds it to every post."),
    "leaked_text": (
        "Private text shown",
        "show private text",
        "The publisher probably sends front matter and comments as text.",
    ),
    "out_of_order": ("Out of order", "are out of order", "The publisher probably sends all parts at once."),
    "title_mismatch": (
        "Wrong title",
        "lack their titles",
        "The publisher probably does not read the front matter's title.",
    ),
    "unpublished": (
        "Still a draft",
        "are still drafts",
        "The publisher probably saves each post and never publishes it.",
    ),
    "draft_is_live": ("Draft is live", "are drafts that are live", "The site is probably built with drafts."),
    "noindex": (
        "Hidden from search",
        "are hidden from search",
        "A setting of the whole site probably turns search engines away.",
    ),
    "canonical_mismatch": (
        "Wrong canonical address",
        "name the wrong canonical address",
        "The publisher probably does not send the canonical address.",
    ),
    "paid_text_in_markup": (
        "Paid text in the markup",
        "hold paid text in their markup",
        "The paywall probably only hides it with a style.",
    ),
    "paid_text_leaked": (
        "Paid text leaked",
        "give their paid text away in a feed or an API",
        "The paywall probably guards only the page.",
    ),
    "broken_feed": ("Feed broken", "have a broken feed", "A template probably leaves some text unescaped."),
    "missing_from_feed": ("Not in the feed", "are missing from the feed", "The feed is probably no longer rebuilt."),
    "paywall_too_late": ("Paywall too late", "have their paywall too late", _OWN_PREVIEW),
    "paywall_too_early": ("Paywall too early", "have their paywall too early", _OWN_PREVIEW),
    "broken_embed": ("Embed broken", "have broken embeds", "The site's security policy probably blocks them."),
    "covered": ("Text covered", "are covered", "A script of the theme's probably fails to remove its loading screen."),
    "unreadable_on_phone": ("Unreadable on a phone", "cannot be read whole on a phone", _THEME),
    "unreadable_in_dark": ("Unreadable in the dark", "cannot be read whole in the dark scheme", _THEME),
    "unstyled": ("Styles lost", "have lost their styles", "The pages probably name an older build's files."),
    "missing_alt": ("Alt text lost", "lost alt text", _IMPORTER),
    "broken_card": (
        "Sharing picture gone",
        "have a dead sharing picture",
        "The theme's settings probably name a picture that was removed.",
    ),
    "date_mismatch": ("Wrong date", "have the wrong date", "The site probably shows the date on which it was built."),
    "author_mismatch": ("Wrong author", "name the wrong author", "The site probably names its own account."),
    "not_checked": ("Not checked", "have parts that were not checked", ""),
}


def label_of(finding: Finding) -> str:
    if finding.kind == "truncated" and finding.extent == (0, finding.extent[1]) and finding.extent[1]:
        return "Empty page"
    if finding.kind == "missing_text" and finding.element:
        return f"Text lost from a {finding.element}"
    return fault_name(finding.kind).label


def fault_name(kind: str) -> FaultName:
    words = kind.replace("_", " ")
    return FaultName(*_NAMES.get(kind, (words.capitalize(), f"have the finding “{words}”", _IMPORTER)))
