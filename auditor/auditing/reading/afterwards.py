"""Gathers what can be asked for only once the post is found on its page: its images, looks, links and template."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING

from auditor.align.additions import find_additions, is_paragraph
from auditor.align.image_pairs import pair_images
from auditor.align.post import AlignedPost
from auditor.auditing.neighbours import Neighbours
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.reading.opener import elements_showing
from auditor.auditing.witness import Witness
from auditor.checks.access.paywall import is_strangers_view_of_wall
from auditor.checks.earlier.additions import new_pieces
from auditor.checks.earlier.pieces import SENTENCE
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.ids import digest_of
from auditor.checks.links import targets
from auditor.checks.links.broken_links import links_to_ask
from auditor.checks.media.broken_images import failing_images, images_to_load, server_failure
from auditor.checks.media.stale import spare_media
from auditor.checks.metadata.sharing import cards_of
from auditor.checks.text import extra_text
from auditor.checks.text.added_by_site import GUESSES
from auditor.checks.text.tags import filled_tags
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import Slot
from auditor.inputs.pictures import read_picture, read_pictures
from auditor.model.document import Block, Role
from auditor.model.observations import Picture, PostElements, Screen
from auditor.model.publication import Publication
from auditor.model.snapshot import FetchError, Snapshot, UnseenScreen
from auditor.platform_files import GENERIC
from auditor.sources.source import Source
from auditor.urls import is_same_site, origin_of

if TYPE_CHECKING:
    from auditor.fetch.browser.tab import Tab

_KEPT_THUMBNAIL = (64, 64)  # Enough to tell two pictures apart, and too small to show any text.


async def with_images_and_markup(
    conclusion: Conclusion, tab: "Tab", source: Source, *, is_signed_in: bool
) -> Conclusion:
    post = conclusion.comparison.post
    post = replace(post, snapshot=replace(post.snapshot, is_signed_in=is_signed_in))
    numbers = await asyncio.to_thread(images_to_load, post)
    markup = await tab.markup() if is_strangers_view_of_wall(post) else ""
    images = await tab.load_images(numbers)
    snapshot = replace(post.snapshot, markup=markup, images=images)
    try:
        if post.alignment.partners:
            snapshot = replace(snapshot, appearance=await tab.screens.look_at(_elements_of(post, numbers)))
    except FetchError as error:  # What the text has shown still stands.
        snapshot = replace(snapshot, unseen_screens=(UnseenScreen(Screen.WIDE, error.failure),))
    snapshot = await _with_pictures(replace(post, snapshot=snapshot), tab, source)
    comparison = conclusion.comparison.completed_by(snapshot)
    failure = conclusion.doubt or server_failure(failing_images(comparison.post))
    return replace(conclusion, comparison=comparison, doubt=failure)


async def _with_pictures(post: AlignedPost, tab: "Tab", source: Source) -> Snapshot:
    """Reads each image that has loaded together with the source's file for it, one pair at a time."""
    images, originals = dict(post.snapshot.images), dict[str, Picture]()
    pairs = await asyncio.to_thread(pair_images, post.alignment) if images else []
    files = await asyncio.to_thread(source.picture_files, [pair.written.address for pair in pairs]) if pairs else {}
    for pair in pairs:
        written, shown = pair.written, pair.shown or pair.replacement
        if shown and written.address in files and (answer := images.get(shown.number)) and answer.pixels:
            sent = await tab.navigation.images.file_at(answer.address)
            original, picture = await asyncio.to_thread(read_pictures, files[written.address], sent)
            images[shown.number] = replace(answer, picture=picture)
            if original.thumbnail or written.address not in originals:  # A post may show one file twice.
                originals[written.address] = original
    return replace(post.snapshot, images=images, originals=originals)


async def with_pictures_without_file(conclusion: Conclusion, tab: "Tab") -> Conclusion:
    """Reads the post's pictures that the project has no file for, to compare them with the earlier page's.

    A picture on somebody else's site is left alone, since it may be a badge or a chart that is meant to change.
    """
    snapshot = conclusion.comparison.post.snapshot
    known = {each.digest: each for each in snapshot.earlier.pictures.values()} if snapshot.earlier else {}
    images = dict(snapshot.images)
    for number, answer in snapshot.images.items():
        if answer.picture or not answer.pixels or not origin_of(answer.address):
            continue
        if snapshot.platform != GENERIC or is_same_site(answer.address, snapshot.final_url):
            sent = await tab.navigation.images.file_at(answer.address)
            if isinstance(sent, bytes):
                picture = known.get(sha256(sent).digest()) or await asyncio.to_thread(
                    read_picture, sent, _KEPT_THUMBNAIL
                )
                images[number] = replace(answer, picture=picture)
    return replace(conclusion, comparison=conclusion.comparison.completed_by(replace(snapshot, images=images)))


def _elements_of(post: AlignedPost, images: Sequence[int]) -> PostElements:
    alignment = post.alignment
    longest_first = sorted(enumerate(alignment.source.blocks), key=lambda each: -len(each[1].text))

    def showing(is_wanted: Callable[[Block], bool]) -> list[int]:
        return elements_showing(alignment, (number for number, block in longest_first if is_wanted(block)))

    return PostElements(
        blocks=showing(lambda _: True),
        headings=showing(lambda block: Role.HEADING in block.role),
        paragraphs=showing(is_paragraph),
        listings=showing(lambda block: block.is_code),
        images=images,
    )


async def with_links(
    conclusion: Conclusion, fetchers: Fetchers, slot: Slot, url: str, *, asks_other_hosts: bool
) -> Conclusion:
    comparison, post = conclusion.comparison, conclusion.comparison.post
    origin = None if asks_other_hosts else origin_of(post.snapshot.final_url)
    cards, losses = cards_of(post), comparison.differences_of(targets.CHECK).counted
    changed = targets.changed_addresses(losses, post)
    wanted = dict.fromkeys((*cards, *changed), frozenset[str]()) | await asyncio.to_thread(links_to_ask, post)
    if not (wanted := {address: names for address, names in wanted.items() if origin in (None, origin_of(address))}):
        return conclusion
    async with slot.given_up():  # A link to the post's own host needs a slot there.
        asker = fetchers.link_asker(slot.limiter)
        answers = await asker.ask(wanted, site=(url, post.snapshot.final_url), pictures=cards, only_at=origin)
    snapshot = replace(post.snapshot, links=answers)
    if changed:  # A redirect may excuse a link, so what the checks have found does not stand.
        return replace(conclusion, comparison=Comparison(replace(post, snapshot=snapshot), comparison.unverified))
    return replace(conclusion, comparison=conclusion.comparison.completed_by(snapshot))


def with_witness(conclusion: Conclusion, witness: Witness) -> Conclusion:
    """Asks the project about the text and the media that only the page has."""
    comparison, snapshot = conclusion.comparison, conclusion.comparison.post.snapshot
    texts = extra_text.doubtful_passages(comparison.differences_of(extra_text.CHECK))
    names = (each.name for each in comparison.post.once(spare_media))
    dropped = frozenset(map(digest_of, (*filter(witness.once_had, texts), *filter(witness.once_showed, names))))
    # A platform builds nothing from the project's files, so there they explain nothing.
    files = _files_with(texts, comparison.post, witness) if snapshot.platform == GENERIC else {}
    if not (dropped or files):
        return conclusion
    snapshot = replace(snapshot, dropped=dropped, witnessed={digest_of(text): file for text, file in files.items()})
    return replace(conclusion, comparison=comparison.completed_by(snapshot))


def _files_with(passages: Iterable[str], post: AlignedPost, witness: Witness) -> dict[str, str]:
    """Names the project's file for each passage, and for each sentence and address that the earlier page had not."""
    new = post.once(new_pieces)
    stray = {each.text for each in post.once(find_additions).values() if each.interrupts_the_post}
    files = witness.files_with([*passages, *(piece.text for piece in new if piece.noun == SENTENCE)], stray)
    addresses = {piece.text for piece in new if piece.text and piece.noun != SENTENCE}
    return files | {address: file for address in addresses if (file := witness.file_naming(address))}


def needs_template(comparison: Comparison) -> bool:
    """Tells whether the page adds text that nothing on it explains. Only then are other pages read."""
    additions = comparison.differences_of(extra_text.CHECK)
    return bool(additions.counted) or any(excuse.name in GUESSES for excuse, _ in additions.excused)


async def with_other_pages_tags(
    conclusion: Conclusion, neighbours: Neighbours, slot: Slot, post: Publication
) -> Conclusion:
    """Asks the site's other posts whether the tags that gave nothing here give output there."""
    comparison = conclusion.comparison
    silent = [name for name, is_filled in filled_tags(comparison.post).items() if not is_filled]
    if not silent or comparison.post.snapshot.is_from_api:
        return conclusion
    async with slot.given_up():
        printing = await neighbours.tags_with_output(post, silent, slot.limiter)
    if not printing:
        return conclusion
    aligned = replace(comparison.post, snapshot=replace(comparison.post.snapshot, printing_tags=printing))
    return replace(conclusion, comparison=Comparison(aligned, comparison.unverified))


async def with_template(conclusion: Conclusion, neighbours: Neighbours, slot: Slot, post: Publication) -> Conclusion:
    snapshot = conclusion.comparison.post.snapshot
    if snapshot.is_from_api:
        return conclusion
    async with slot.given_up():
        template = await neighbours.template_of(post, snapshot, slot.limiter)
    return replace(conclusion, comparison=conclusion.comparison.completed_by(replace(snapshot, template=template)))
