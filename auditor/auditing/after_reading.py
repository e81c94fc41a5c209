"""Gathers what can be asked for only once the post is found on its page: its images, its links and its markup."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from auditor.auditing.load_failures import Conclusion
from auditor.checks.access.paywall import is_strangers_view_of_wall
from auditor.checks.links.broken_links import links_to_ask
from auditor.checks.media.broken_images import images_to_load
from auditor.fetch.host_limiter import Slot

if TYPE_CHECKING:
    from auditor.fetch.browser.tab import Tab
    from auditor.fetch.links import LinkAsker


async def with_images_and_markup(conclusion: Conclusion, tab: "Tab", *, is_signed_in: bool) -> Conclusion:
    post = conclusion.comparison.post
    post = replace(post, snapshot=replace(post.snapshot, is_signed_in=is_signed_in))
    numbers = await asyncio.to_thread(images_to_load, post)
    snapshot = replace(
        post.snapshot,
        markup=await tab.markup() if is_strangers_view_of_wall(post) else "",
        images=await tab.load_images(numbers),
    )
    return replace(conclusion, comparison=conclusion.comparison.completed_by(snapshot))


async def with_links(conclusion: Conclusion, asker: "LinkAsker", slot: Slot, url: str) -> Conclusion:
    post = conclusion.comparison.post
    if not (addresses := await asyncio.to_thread(links_to_ask, post)):
        return conclusion
    async with slot.given_up():  # A link to the post's own host needs a slot there.
        answers = await asker.ask(addresses, site=(url, post.snapshot.final_url))
    return replace(conclusion, comparison=conclusion.comparison.completed_by(replace(post.snapshot, links=answers)))
