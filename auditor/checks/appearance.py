"""Checks how the post looks to a reader: on a phone, in the dark scheme, and with the style sheets that loaded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from auditor.align.image_pairs import ImagePair
from auditor.align.post import AlignedPost
from auditor.align.words import keys_of
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, excuse, first_of, quote, whole_post_loss
from auditor.checks.media.broken_images import BROKEN_IMAGE
from auditor.checks.structure.changed import STRUCTURE_CHANGED
from auditor.model.document import Role
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Screen, Unreadable
from auditor.model.snapshot import FetchFailure

COVERED = Kind(
    "covered",
    Severity.ERROR,
    meaning="Something that a reader cannot close lies over the text, or the page cannot be scrolled to it",
    remedy="Find the loading screen, panel or scroll lock in the theme. The script that lifts it may be failing.",
    mended_by_waiting=False,  # The page script waits for it to lift.
)
UNREADABLE_ON_PHONE = Kind(
    "unreadable_on_phone",
    Severity.ERROR,
    meaning="At a phone's width, a part of the post is clipped, hidden or covered, and cannot be scrolled into view",
    remedy="Let wide tables and lines scroll or wrap in the theme's styles, as with `overflow-x: auto`.",
)
UNREADABLE_IN_DARK = Kind(
    "unreadable_in_dark",
    Severity.ERROR,
    meaning="In the site's own dark scheme, prose, code or a transparent drawing has the colour of its background",
    remedy="Give this part a colour and a background for the dark scheme too.",
)
SCREENS = {COVERED: Screen.WIDE, UNREADABLE_ON_PHONE: Screen.PHONE, UNREADABLE_IN_DARK: Screen.DARK}

_WHAT_HAPPENS = {
    (Screen.WIDE, "covered"): "Something that a reader cannot close lies over",
    (Screen.WIDE, "piled"): "Other text is printed over",
    (Screen.WIDE, "unreached"): "The page cannot be scrolled, by mouse or keyboard, as far as",
    (Screen.WIDE, "invisible"): "The page's styles hide",
    (Screen.WIDE, "unopened"): "A script did not load, so a tab or a fold could not be opened to show",
    (Screen.PHONE, "covered"): "On a phone, something that a reader cannot close lies over",
    (Screen.PHONE, "hidden"): "On a phone, the page hides",
    (Screen.PHONE, "clipped"): "On a phone, the page cuts off",
    (Screen.DARK, "faint"): "In the dark scheme, there is too little contrast to read",
    (Screen.DARK, "hidden"): "In the dark scheme, the page does not show",
}
_NOT_SEEN = {
    Screen.WIDE: "The page's text was read, but not whether anything covers it",
    Screen.PHONE: "The page could not be seen on a phone",
    Screen.DARK: "The page could not be seen in the dark scheme",
}

UNSTYLED = Kind(
    "unstyled",
    Severity.WARNING,
    meaning="A style sheet is gone, so that the page is bare",
    remedy="Deploy the style sheet again, or empty the cache that serves pages which name an older one.",
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _unreadable_parts(post)
    yield from _lost_styles(post)


def _unreadable_parts(post: AlignedPost) -> Iterator[Loss]:
    """Yields one loss for each cause of unreadable text, since one style rule affects many places."""
    appearance, locator = post.snapshot.appearance, Locator(post)
    if appearance.is_cut_short:
        yield whole_post_loss(NOT_CHECKED, "The page went away or froze before all of it was tried")
    for unseen in post.snapshot.unseen_screens:
        yield whole_post_loss(NOT_CHECKED, _NOT_SEEN[unseen.screen], unseen.screen)
    for kind, screen in SCREENS.items():
        by_cause: defaultdict[tuple[str, bool], list[Loss]] = defaultdict(list)
        for part in appearance.unreadable:
            if part.screen is screen and (loss := locator.loss(_kind_of(part, kind, post), part)):
                by_cause[part.cause, _is_not_for_phones.covers(loss, post)].append(replace(loss, shown=part.cause))
        yield from (first_of(sorted(losses, key=lambda loss: loss.start), "places") for losses in by_cause.values())


def unseen_screens(post: AlignedPost) -> Iterator[tuple[Loss, FetchFailure]]:
    """Yields the fault that each unseen screen may have, with the reason why that is unknown."""
    for unseen in post.snapshot.unseen_screens:
        kind, said = next(kind for kind in SCREENS if SCREENS[kind] is unseen.screen), _NOT_SEEN[unseen.screen]
        yield whole_post_loss(kind, said), replace(unseen.failure, detail=f"{said}. {unseen.failure.detail}")


def _kind_of(part: Unreadable, usual: Kind, post: AlignedPost) -> Kind:
    """Returns a part's kind of finding. It is `not_checked` if a script that did not load might have shown the part."""
    if part.cause == "unopened" or (part.cause in ("invisible", "unreached") and post.snapshot.lacks_script):
        return NOT_CHECKED
    return BROKEN_IMAGE if part.cause == "invisible" else usual


class Locator:
    """Finds a part's place in the source. What the theme has put among the post's words has none."""

    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment = post, post.alignment

    def loss(self, kind: Kind, part: Unreadable) -> Loss | None:
        source, said = self._alignment.source, _WHAT_HAPPENS[part.screen, part.cause]
        if not part.text:
            pair = self.image(part)
            return pair and Loss(
                kind, pair.position, pair.position, f"{said} the image {quote(pair.label)}", pair.written.address
            )
        if not (words := self.source_words(part)):
            return None
        text = source.text_of(range(words[0], words[-1] + 1))
        return Loss(kind, source.start_of(words[0]), source.end_of(words[-1]), f"{said} {quote(text)}", text)

    def image(self, part: Unreadable) -> ImagePair | None:
        pairs = (pair for pair in self._post.images if pair.shown and pair.shown.number == part.element)
        return next(pairs, None)

    def source_words(self, part: Unreadable) -> Sequence[int]:
        page, wanted = self._alignment.page, "".join(keys_of(part.text))
        for number in self._blocks_by_element[part.element]:
            words = page.of_block(number)
            if (offset := page.joined(words).find(wanted)) >= 0:
                inside, length = [], 0
                for word in words:
                    if length < offset + len(wanted) and offset < (length := length + len(page.keys[word])):
                        inside.append(word)
                return sorted(self._alignment.origins[word] for word in inside if word in self._alignment.taken)
        return ()

    @cached_property
    def _blocks_by_element(self) -> defaultdict[int, list[int]]:
        numbers = defaultdict(list)
        for number, block in enumerate(self._alignment.page.blocks):
            numbers[block.path[-1].number if block.path else 0].append(number)
        return numbers


@excuse("bare_page", "The page's style sheet did not load.", *SCREENS, leaves_doubt=True)
def _is_bare(_: Loss, post: AlignedPost) -> bool:
    return post.snapshot.appearance.is_bare and bool(post.snapshot.appearance.lost_styles)


@excuse("not_for_phones", "The source says that its author hides this block on phones.", UNREADABLE_ON_PHONE)
def _is_not_for_phones(loss: Loss, post: AlignedPost) -> bool:
    blocks = post.alignment.source.blocks[loss.start[0] : loss.end[0] + 1]
    return loss.kind is UNREADABLE_ON_PHONE and bool(blocks) and all(Role.WIDE in block.role for block in blocks)


def _lost_styles(post: AlignedPost) -> Iterator[Loss]:
    appearance, alignment = post.snapshot.appearance, post.alignment
    # Another host may be out of reach only from here. The view's notes name such a style sheet.
    unreached = {each.resource.address for each in post.snapshot.unloaded if not each.may_be_intended}
    gone = [each for each in appearance.lost_styles if not any(name in each for name in unreached)]
    if appearance.is_bare and gone:
        address = gone[0].partition("?")[0]
        yield whole_post_loss(UNSTYLED, "The page has no styling, since its style sheet is gone", page_text=address)
    plain = [
        Loss(STRUCTURE_CHANGED, (n, 0), (n, 0), f"A heading looks like a paragraph: {quote(block.text)}", block.text)
        for n, block in enumerate(alignment.source.blocks if appearance.plain_headings else ())
        if Role.HEADING in block.role
        for holder in alignment.page_blocks_of(n)[:1]
        if any(element.number in appearance.plain_headings for element in alignment.page.blocks[holder].path[-1:])
    ]
    if plain:
        yield first_of(plain, "headings")


CHECK = Check(_find, (*SCREENS, UNSTYLED), (_is_not_for_phones, _is_bare))
