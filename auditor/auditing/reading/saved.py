"""Reads a post in a newsletter or a saved page. Nothing is asked of anybody without --links."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.evidence import take_screenshot
from auditor.auditing.judge import Judge
from auditor.auditing.reading.afterwards import with_images_and_markup
from auditor.auditing.reading.comparer import Comparer
from auditor.auditing.reading.load_failures import Conclusion, LoadFailures
from auditor.auditing.reading.loop import read_post
from auditor.auditing.redaction import Redactor
from auditor.checks.engine.comparison import Comparison
from auditor.checks.links.broken_links import links_to_ask
from auditor.fetch.browser.saved_page import SavedPage
from auditor.fetch.links import LinkAsker
from auditor.fetch.pacing import Slot
from auditor.fetch.request import PageRequest
from auditor.inputs.saved_copy import read_saved_copy
from auditor.model.document import SpanKind
from auditor.model.observations import Answer, Outcome
from auditor.sources.source import Source

if TYPE_CHECKING:
    from auditor.auditing.view import RunContext


async def read_saved(run: "RunContext", judge: Judge, acceptance: Acceptance, slot: Slot) -> Conclusion:
    publication, settings, known = judge.publication, run.settings, _authors_text(judge.source)
    assert publication.saved
    copy = await asyncio.to_thread(read_saved_copy, publication.saved, known)
    page = await asyncio.to_thread(SavedPage, copy, known)
    if settings.links:
        page.load_picture = partial(run.fetchers.picture, site=page.home)
    request = PageRequest(page.url, partial(run.platforms.candidates, publication), settings.timeout, saved=page)
    async with run.fetchers.open_tab(request) as tab:
        comparer = Comparer(judge.expected_of, acceptance, {})
        conclusion = await read_post(tab, comparer, LoadFailures(acceptance), is_stranger=True)
        tab.lift_time_limit()
        conclusion = await with_images_and_markup(conclusion, tab, judge.source, is_signed_in=False)
        seen, _ = await run.other_screens.look(tab, conclusion.comparison)
        post = seen.post
        images = {number: _of_picture(each, page, settings.links) for number, each in post.snapshot.images.items()}
        snapshot = replace(post.snapshot, images=images)
        if settings.links:
            async with slot.given_up():
                answers = await _ask_links(conclusion.comparison, page, run.fetchers.link_asker(slot.limiter))
            snapshot = replace(snapshot, links=answers)
        comparison = Comparison(replace(post, snapshot=snapshot), conclusion.comparison.unverified)
        if not settings.keeps_evidence:
            return Conclusion(comparison)
        shot = await take_screenshot(
            tab, comparison, acceptance, Redactor(run.secrets, lambda: known), is_stranger=True
        )
        return Conclusion(comparison, screenshot=shot)


def _authors_text(source: Source) -> str:
    """Returns all that the author wrote, with the addresses that included files and word processors hold."""
    blocks = source.document().blocks
    targets = (span.target for block in blocks for span in block.spans)
    pictures = (f"{image.address} {image.link}" for block in blocks for image in block.images)
    return " ".join((source.text, *(block.text for block in blocks), *targets, *pictures))


async def _ask_links(comparison: Comparison, page: SavedPage, asker: LinkAsker) -> dict[str, Answer]:
    """Follows the post's own links, and never the sender's, since one of those ends the subscription."""
    post, restore = comparison.post, page.pseudonyms.restore
    source = post.alignment.source.blocks
    written = {block.text[span.start : span.end] for block in source for span in block.spans_of(SpanKind.ADDRESS)}
    links = ((block, span) for block in post.alignment.page.blocks for span in block.spans_of(SpanKind.LINK))
    bare = (span.target for block, span in links if block.text[span.start : span.end].strip() in written)
    wanted = [each for each in (*links_to_ask(post), *bare) if "unsubscribe" not in restore(each).lower()]
    answers = await asker.ask({restore(each): () for each in wanted}, site=(page.home,))
    return {each: _hidden(answers[restore(each)], page) for each in wanted}


def _of_picture(answer: Answer, page: SavedPage, was_asked_for: bool) -> Answer:
    if answer.outcome is Outcome.UNKNOWN and answer.address.startswith(page.url):
        return replace(answer, cause="its file was not saved with the copy")
    if answer.outcome is Outcome.UNKNOWN:
        cause = "its server did not give it" if was_asked_for else "a picture on the web is loaded only with --links"
        answer = replace(answer, cause=cause)
    return _hidden(answer, page)


def _hidden(answer: Answer, page: SavedPage) -> Answer:
    hide = page.pseudonyms.hide
    return replace(answer, address=hide(answer.address), redirects=tuple(map(hide, answer.redirects)))
