"""Decides which of a result's findings call for action, so that reports and notifications agree."""

from pathlib import PurePosixPath

from auditor.model.accepted import ABSENCES
from auditor.model.findings import Finding, Severity
from auditor.model.publication import Access, Publication
from auditor.model.results import Change, Report, Result, State, Verdict, View, evidence_of
from auditor.model.snapshot import Reason

_FOLDER_PAGES = ("index", "_index", "readme")
LEAST_POSTS = 3  # A fault that this many posts of a site share is reported once. Two may share one by chance.
TEASER_SHARE = 0.5  # With no wall to be seen, a stranger who gets more of a post is not being kept out.
WALL_FAULTS = ("paywall_too_late", "paywall_too_early")
# No paywall excuses these.
_NEVER_INTENDED = (*WALL_FAULTS, "paid_text_in_markup", "duplicate_post", "draft_is_live", "unpublished")


def lacks_a_wall(stranger: View) -> bool:
    """Whether a stranger gets more than a teaser of a restricted post, and nothing shows a wall."""
    return stranger.state is State.SHORT and (stranger.coverage or 0) > TEASER_SHARE


def is_kept_out(result: Result, view_name: str) -> bool:
    """Whether this view is a stranger's, who lacks part of a restricted post as intended."""
    return (
        view_name == "anonymous"
        and result.access is Access.RESTRICTED
        and result.views[view_name].state in (State.SHORT, State.WALL, State.ABSENT)
        and not lacks_a_wall(result.views[view_name])
        and not any(each.kind == "unpublished" and not each.accepted for each in result.views[view_name].findings)
        and result.verdict not in (Verdict.EXPOSED, Verdict.GATED, Verdict.GONE)
    )


def is_open_leak(result: Result, view_name: str) -> bool:
    """Whether a stranger can read a restricted post in this view, and no finding says where the wall failed."""
    view = result.views[view_name]
    meets_wall = view_name == "anonymous" and result.access is Access.RESTRICTED
    is_open = meets_wall and (view.state is State.WHOLE or lacks_a_wall(view))
    return is_open and not any(finding.kind in WALL_FAULTS for finding in view.findings)


def is_intended(result: Result, view_name: str, finding: Finding) -> bool:
    """Whether a finding only describes a paywall at work. A wall in the wrong place has a finding of its own."""
    if finding.severity is Severity.INFO or finding.in_free_part or finding.kind in _NEVER_INTENDED:
        return False
    meets_wall = view_name == "anonymous" and result.access is Access.RESTRICTED
    return is_kept_out(result, view_name) or (meets_wall and finding.kind.withholds_text)


def own_findings(result: Result) -> list[Finding]:
    """Returns the findings of all views, each once, without those that are intended."""
    findings = ((name, finding) for name, view in result.views.items() for finding in view.findings)
    return list({finding.id: finding for name, finding in findings if not is_intended(result, name, finding)}.values())


def faults_in(result: Result, view_name: str) -> list[Finding]:
    """Returns the errors and warnings of one view, the gravest first, without the accepted and the intended ones."""
    findings = (each for each in result.views[view_name].findings if not is_intended(result, view_name, each))
    return sorted((each for each in findings if each.severity is not Severity.INFO and not each.accepted), key=rank_of)


def fault_ids(result: Result, severity: Severity) -> list[str]:
    faults = (finding for name in result.views for finding in faults_in(result, name))
    return list(dict.fromkeys(finding.id for finding in faults if finding.severity is severity))


def is_accepted(result: Result) -> bool:
    """Whether a post passes only because its absence, or an error in it, is accepted."""
    errors = (finding for finding in own_findings(result) if finding.severity is Severity.ERROR)
    return result.ok and (result.verdict in ABSENCES or any(finding.accepted for finding in errors))


def is_new(result: Result) -> bool:
    """Whether the post has a failure or a finding that it did not have in the last run."""
    if not result.history:
        return False
    if result.ok:
        return bool(result.history.new_warnings)
    return result.history.change in (Change.NEWLY_BROKEN, Change.NEWLY_UNOBSERVED) or bool(further_faults(result))


def further_faults(result: Result) -> tuple[str, ...]:
    """Returns the ids of the new findings of a post that was failing already."""
    history = result.history
    return (*history.new_errors, *history.new_warnings) if history and history.change is Change.STILL_BROKEN else ()


def why_unseen(result: Result, view: View) -> str:
    """Says why a view was not seen, in words that are the same for each post with that cause."""
    return (view.detail or "").replace(result.url, "")


def ended_sign_in(result: Result) -> View | None:
    """Returns the signed-in view, if it was not seen because its profile is no longer signed in."""
    view = result.views.get("signed_in")
    return view if view and view.reason is Reason.SIGNED_OUT else None


def lacks_only_sign_in(result: Result) -> bool:
    is_other_seen = all(view.observed for name, view in result.views.items() if name != "signed_in")
    return result.verdict is Verdict.UNOBSERVED and bool(ended_sign_in(result)) and is_other_seen


def holds_private_text(report: Report) -> bool:
    """Whether it may quote a post that is for members, or that a stranger was not seen to get."""

    def is_private(result: Result) -> bool:
        stranger = result.views.get("anonymous")
        is_open = stranger and stranger.state in (State.WHOLE, State.SHORT)
        return result.access is Access.RESTRICTED or not is_open

    shown = (each for each in report.results if any(view.findings or evidence_of(view) for view in each.views.values()))
    return any(map(is_private, shown))


def rank_of(finding: Finding) -> tuple[bool, bool]:
    """Returns a key that sorts errors first, and a cut before the other errors, since it loses the most."""
    return finding.severity is not Severity.ERROR, finding.kind != "truncated"


def worst_first(report: Report) -> list[Result]:
    def rank(result: Result) -> tuple[bool, int, float]:
        if result.ok:  # Those with warnings come first.
            return True, 0, not any(faults_in(result, name) for name in result.views)
        views = (view for name, view in result.views.items() if not is_kept_out(result, name))
        views = (view for view in views if view.state is not State.SUMMARY)
        least_coverage = min((view.coverage for view in views if view.coverage is not None), default=1)
        verdict = Verdict.INCOMPLETE if result.verdict is Verdict.GATED else result.verdict  # Both go by what is lost.
        return False, list(Verdict).index(verdict), least_coverage

    return sorted(report.results, key=rank)


def name_of(post: Result | Publication) -> str:
    """Returns the post's id, or NAME/index for a post stored as NAME/index.md, whose id says nothing."""
    folder = PurePosixPath((post.source or "").replace("\\", "/")).parent.name
    is_folder_page = post.id.lower().partition(".")[0] in _FOLDER_PAGES
    return f"{folder}/{post.id}" if folder and is_folder_page else post.id


def was_interrupted(result: Result) -> bool:
    """Whether the run was stopped before this post was read, so that the result says nothing about it."""
    return any(view.reason is Reason.INTERRUPTED for view in result.views.values())
