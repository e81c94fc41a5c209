"""Gives each view its state, and each publication its verdict. It is pure."""

import re
from dataclasses import replace

from auditor.align.words import count_words, keys_of
from auditor.auditing.acceptance import Acceptance
from auditor.checks.access.free_part import FreePart
from auditor.checks.access.paid_text import PAID_TEXT_IN_MARKUP
from auditor.checks.access.paywall import PAYWALL_TOO_EARLY, PAYWALL_TOO_LATE
from auditor.checks.appearance import unseen_screens
from auditor.checks.copies import CHECK as COPY_CHECK
from auditor.checks.engine.check import written_as
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import identify
from auditor.checks.media.broken_images import failing_images, server_failure
from auditor.model.document import Role, SpanKind
from auditor.model.faults import TEASER_SHARE, lacks_a_wall
from auditor.model.findings import Severity
from auditor.model.publication import Access
from auditor.model.results import CodeBlocks, State, Verdict, View, unobserved_view
from auditor.model.snapshot import CHALLENGED, TRY_ANOTHER_BROWSER, FetchFailure, Reason, Sign, Snapshot

_ABSENT_STATUSES = (404, 410)
_WALL_STATUSES = (401, 402)
_FORBIDDEN = 403  # It counts as a wall only where one is expected. Elsewhere it may be meant for robots.
_SUMMARY_KEYS = ("description", "summary", "excerpt", "custom_excerpt", "subtitle", "teaser")
_LEAST_BEHIND_A_WALL = 0.1
_NEITHER_POST_NOR_WALL = FetchFailure(
    Reason.POST_NOT_LOCATED,
    "The page shows a stranger neither a paywall nor the start of the post, so it may be an error page. "
    "If it is the wall, give its selector under `markers: wall:` in a platform file.",
)
_NOTHING_COMPARED = FetchFailure(
    Reason.POST_NOT_LOCATED,
    "Nothing was compared: the source holds only shortcodes or conditional text, and the page is blank. "
    "Look at the page, and `exclude` the source if that is meant.",
)
_FILLED_IN = (SpanKind.EMBED, SpanKind.GENERATED, SpanKind.SYNTAX)
_CONTENTS_TAG = re.compile(r"(?i)\btoc\b")  # What it gives looks like a menu.
_BYLINE_WORDS = 8  # A blank page may still have a date and a name.
_LEAKS = (PAYWALL_TOO_LATE, PAID_TEXT_IN_MARKUP)
_WHATEVER_THE_STATE = (PAID_TEXT_IN_MARKUP, *COPY_CHECK.kinds)
_STRANGER_ALONE = {State.SHORT: Verdict.INCOMPLETE, State.WALL: Verdict.GATED, State.ABSENT: Verdict.GONE}


def assess(comparison: Comparison, acceptance: Acceptance, *, is_stranger: bool) -> View:
    snapshot, findings = comparison.post.snapshot, acceptance.findings_of(comparison)
    view = View(
        state=State.WHOLE,
        status=snapshot.status,
        final_url=snapshot.final_url,
        coverage=comparison.coverage,
        not_checked_share=comparison.not_checked_share,
        code_blocks=comparison.code_blocks,
        last_link=comparison.last_link,
        text_sha256=comparison.text_sha256,
        notes=snapshot.notes,
        findings=findings,
    )
    if snapshot.status in _ABSENT_STATUSES or Sign.REMOVED in snapshot.signs:
        return _as_absent(view)
    expects_wall = acceptance.is_anonymous_view_of_restricted_post
    errors = [finding for finding in findings if finding.counts_as(Severity.ERROR)]
    is_accepted_blank = comparison.shows_next_to_nothing and not errors and any(each.accepted for each in findings)
    if is_accepted_blank and (unseen := CHALLENGED if _is_challenge(snapshot, comparison) else _obstacle(snapshot)):
        return unobserved_view(unseen)
    if not any(finding.kind.withholds_text for finding in errors) and (comparison.coverage or not errors):
        if not errors and _has_nothing_to_compare(comparison):
            return unobserved_view(_NOTHING_COMPARED)
        if not errors and (unseen_view := _with_failing_images(comparison, acceptance)):
            return unseen_view
        if not errors and (failure := _unseen_screen(comparison, acceptance)):
            return unobserved_view(failure)
        return replace(view, state=State.SHORT) if errors and not expects_wall else view
    if _is_challenge(snapshot, comparison):
        return unobserved_view(CHALLENGED)
    if _meets_wall(snapshot, comparison, is_stranger=is_stranger) or (expects_wall and snapshot.status == _FORBIDDEN):
        return replace(view, state=State.WALL)
    if obstacle := _obstacle(snapshot):
        return unobserved_view(obstacle)
    return _with_no_wall_shown(view, comparison) if expects_wall else replace(view, state=State.SHORT)


def _with_failing_images(comparison: Comparison, acceptance: Acceptance) -> View | None:
    """Returns an unobserved view that names the images which the site failed to give, if broken ones would count."""
    losses = [] if acceptance.is_anonymous_view_of_restricted_post else failing_images(comparison.post)
    judged = acceptance.judged(identify(losses, comparison.post)) if losses else []
    errors = [each for each in judged if each.finding.counts_as(Severity.ERROR)]
    failure = server_failure([each.loss for each in errors])
    return replace(unobserved_view(failure), findings=tuple(each.finding for each in errors)) if failure else None


def _unseen_screen(comparison: Comparison, acceptance: Acceptance) -> FetchFailure | None:
    """Says why the page was not seen on a screen whose faults would count."""
    for loss, failure in unseen_screens(comparison.post):
        if any(each.finding.counts_as(Severity.ERROR) for each in acceptance.judged(identify([loss], comparison.post))):
            return failure
    return None


def _has_nothing_to_compare(comparison: Comparison) -> bool:
    """Whether all of the source is the generator's to fill in, and the page has nothing in its place."""
    post = comparison.post
    source = post.alignment.source.blocks
    kinds = {span.kind for block in source for span in block.spans if span.is_opaque and not span.tag}
    if len(post.alignment.source) or any(block.images for block in source) or kinds.isdisjoint(_FILLED_IN):
        return False
    page = post.snapshot.document.blocks
    inside = [block for block in page if any(each.tag in ("main", "article") for each in block.path)] or page
    body = [block for block in inside if not block.role & (Role.SURROUNDINGS | Role.TITLE) and block.tag != "h1"]
    if any(_CONTENTS_TAG.search(written_as(block, span)) for block in source for span in block.spans):
        body += (block for block in inside if Role.SURROUNDINGS in block.role and block.innermost("article"))
    has_media = any(block.images or any(span.is_opaque for span in block.spans) for block in body)
    return not has_media and sum(count_words(block.text) for block in body) <= _BYLINE_WORDS


def _with_no_wall_shown(view: View, comparison: Comparison) -> View:
    """Assesses a short page that shows no wall. The rest counts as withheld only if the page is plainly the post's."""
    free_part = FreePart(comparison.post)
    if not (free_part.has_text or _shows_summary(comparison)):
        return unobserved_view(_NEITHER_POST_NOR_WALL)
    # Where the source marks its wall, the paywall check has measured the page against that.
    return replace(view, state=State.WALL if free_part.is_marked else State.SHORT)


def _shows_summary(comparison: Comparison) -> bool:
    """Whether the page has the title with a teaser that the author wrote for it."""
    post = comparison.post
    summaries = (keys_of(post.expected.front_matter.get(key, "")) for key in _SUMMARY_KEYS)
    blocks = [list(worded.keys) for worded in post.whole_page]
    return post.shows_title and any(summary and list(summary) in blocks for summary in summaries)


def explains_itself(comparison: Comparison, *, is_stranger: bool) -> bool:
    """Whether the page shows why text is missing from it."""
    snapshot = comparison.post.snapshot
    return bool(
        Sign.REMOVED in snapshot.signs
        or _is_challenge(snapshot, comparison)
        or _meets_wall(snapshot, comparison, is_stranger=is_stranger)
        or _obstacle(snapshot)
    )


def _as_absent(view: View) -> View:
    return replace(
        view,
        state=State.ABSENT,
        coverage=0.0,
        code_blocks=view.code_blocks and CodeBlocks(view.code_blocks.source, 0),
        last_link=view.last_link and replace(view.last_link, present=False),
        findings=(),
    )


def _is_challenge(snapshot: Snapshot, comparison: Comparison) -> bool:
    return Sign.CHALLENGE in snapshot.signs and comparison.shows_next_to_nothing  # Otherwise it guards a form.


def _meets_wall(snapshot: Snapshot, comparison: Comparison, *, is_stranger: bool) -> bool:
    return (
        snapshot.status in _WALL_STATUSES
        or Sign.WALL in snapshot.signs
        or (is_stranger and Sign.GATED_STORY in snapshot.signs and _is_cut_like_a_preview(comparison))
        or (comparison.shows_next_to_nothing and Sign.SIGN_IN_FORM in snapshot.signs)
    )


def _is_cut_like_a_preview(comparison: Comparison) -> bool:
    """Tells whether the page ends as a preview does. A paywall explains no hole, and no lost last paragraph."""
    free_part = FreePart(comparison.post)
    if not free_part.has_text:
        return comparison.post.shows_title  # A listing carries other stories' markers.
    lost = 1 - comparison.coverage
    return comparison.coverage <= TEASER_SHARE or (free_part.paragraphs_cut_off > 1 and lost >= _LEAST_BEHIND_A_WALL)


def _obstacle(snapshot: Snapshot) -> FetchFailure | None:
    """Returns why the page may lack text that the post has, as when the site refused us."""
    if snapshot.status >= 400:
        detail = f"The site refused us with status {snapshot.status}. {TRY_ANOTHER_BROWSER}"
        return FetchFailure(Reason.REFUSED, detail)
    if Sign.PARTLY_LISTED in snapshot.signs:
        detail = "The thread has so many replies that the server may have left parts out. List them under `part_urls`."
        return FetchFailure(Reason.POST_NOT_LOCATED, detail)
    if Sign.DELAYED in snapshot.signs:
        return FetchFailure(
            Reason.POST_NOT_LOCATED, "The author has set a delay on this comment, so it is not shown yet. Use --wait."
        )
    if Sign.MORE_PAGES in snapshot.signs:
        detail = "The post is not on this page of its thread, and may be on another. Use the post's own link."
        return FetchFailure(Reason.POST_NOT_LOCATED, detail)
    return None


def doubt_sign_in(
    view: View, signs: frozenset[Sign], stranger: View | None, access: Access, *, expects_wall: bool = False
) -> str | None:
    """Says why the profile may not be signed in, so that an expired one does not look like lost text."""
    if not view.observed or view.status == 410:
        return None
    if expects_wall and view.state is State.ABSENT and stranger and stranger.state is State.ABSENT:
        return None  # An expired profile would have met the wall.
    if view.state is State.WALL:
        return "it met a paywall or a sign-in page"
    if Sign.SIGNED_IN in signs:
        return None
    if Sign.SIGNED_OUT in signs:
        return "the site shows it as signed out"
    has_stranger = stranger and (stranger.observed or stranger.detail == _NEITHER_POST_NOR_WALL.detail)
    if access is Access.RESTRICTED and view.state is not State.WHOLE and stranger and has_stranger:
        shows_more = (view.coverage or 0) > ((stranger.coverage or 0) if stranger.observed else TEASER_SHARE)
        return None if shows_more else "it gets no more of the post than a stranger does"
    return None


def decide(signed_in: View | None, anonymous: View | None, access: Access, *, expects_wall: bool = False) -> Verdict:
    """Gives the verdict, as docs/paywalls.md tabulates it. None is a view that was not asked for."""
    views = [view for view in (signed_in, anonymous) if view]
    if any(view.status == 410 for view in views) and not any(view.coverage for view in views):
        return Verdict.GONE
    if expects_wall and anonymous and anonymous.state is State.ABSENT and not (signed_in and signed_in.observed):
        return Verdict.GONE
    is_public = access is Access.PUBLIC
    if not is_public and (fault := _fault_at_the_wall(signed_in, anonymous)):
        return fault
    match signed_in and signed_in.state, anonymous and anonymous.state:
        case State.SHORT, _:
            return Verdict.INCOMPLETE
        case State.WHOLE | None, State.WHOLE:
            return Verdict.COMPLETE if is_public else Verdict.EXPOSED
        case State.WHOLE, State.SHORT | State.WALL | State.ABSENT:
            return Verdict.GATED if is_public else Verdict.COMPLETE
        case State.WHOLE, None:
            return Verdict.COMPLETE
        case State.ABSENT, State.ABSENT | None:
            return Verdict.GONE
        case None, (State.SHORT | State.WALL | State.ABSENT) as stranger:
            return _STRANGER_ALONE[stranger] if is_public else Verdict.WITHHELD
        case State.UNOBSERVED, (State.SHORT | State.WALL | State.ABSENT) as stranger if is_public:
            return _STRANGER_ALONE[stranger]
        case State.UNOBSERVED, State.WHOLE if not is_public:
            return Verdict.EXPOSED
    return Verdict.UNOBSERVED


def _fault_at_the_wall(signed_in: View | None, anonymous: View | None) -> Verdict | None:
    """Returns the verdict for a misplaced or leaking wall. A fault in the author's own view comes first."""
    if not anonymous or (signed_in and signed_in.state in (State.SHORT, State.ABSENT)):
        return None
    errors = [finding for finding in anonymous.findings if finding.counts_as(Severity.ERROR)]
    if any(finding.kind in _LEAKS for finding in errors):
        return Verdict.EXPOSED
    if any(finding.kind == PAYWALL_TOO_EARLY for finding in errors):
        return Verdict.GATED
    if anonymous.state is State.WHOLE:
        return None
    if lacks_a_wall(anonymous):
        return Verdict.EXPOSED
    return Verdict.INCOMPLETE if any(finding.in_free_part for finding in errors) else None


def is_ok(verdict: Verdict, views: list[View], *, strict: bool) -> bool:
    # In a view that a wall cuts short, only the warnings before the wall count.
    has_warnings = any(
        finding.counts_as(Severity.WARNING)
        and (view.state is State.WHOLE or finding.in_free_part or finding.kind in _WHATEVER_THE_STATE)
        for view in views
        for finding in view.findings
    )
    return verdict in (Verdict.COMPLETE, Verdict.WITHHELD) and not (strict and has_warnings)
