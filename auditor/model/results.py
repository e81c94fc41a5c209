"""What an audit or a repair returns. The JSON report is these classes, field for field."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum, StrEnum, auto

from auditor.model.accepted import Entry, Narrowing
from auditor.model.earlier import EarlierPage
from auditor.model.evidence import Evidence, RecordedPost
from auditor.model.findings import Excused, Finding
from auditor.model.publication import Access, Via
from auditor.model.snapshot import FetchFailure, Reason

NEXT_TO_NOTHING = 0.1  # A sign-in page or a challenge shares up to this much with a short post by chance.

COPIES = {"feed": "feed", "api": "API", "amp": "AMP page"}  # The views that are not of the page, with their names.


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNOBSERVED = 3


class State(StrEnum):
    WHOLE = auto()
    SHORT = auto()
    WALL = auto()
    SUMMARY = auto()  # Only a copy can be this.
    ABSENT = auto()
    UNOBSERVED = auto()


class Verdict(StrEnum):
    """The conclusion about one publication. The worst verdict comes first, as in reports."""

    GONE = auto()
    NOT_PUBLISHED = auto()
    EXPOSED = auto()
    INCOMPLETE = auto()
    GATED = auto()
    UNOBSERVED = auto()
    WITHHELD = auto()
    COMPLETE = auto()


class Change(StrEnum):
    NEWLY_BROKEN = auto()
    STILL_BROKEN = auto()
    MENDED = auto()
    ACCEPTED = auto()
    NEWLY_UNOBSERVED = auto()
    STILL_UNOBSERVED = auto()
    OBSERVED_AGAIN = auto()


@dataclass(frozen=True, slots=True)
class CodeBlocks:
    source: int
    page: int


@dataclass(frozen=True, slots=True)
class LastLink:
    text: str
    present: bool


@dataclass(frozen=True, slots=True)
class BlockHashes:
    """A short hash of each block that a view showed, with spaces between them. The history knows a page by these."""

    of_post: str
    of_page: str  # The post's blocks, and all that surrounds them.


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """What one reader saw. An unobserved view has a `reason` and a `detail`, and no measurements."""

    state: State
    reason: Reason | None = None
    detail: str | None = None
    status: int | None = None
    final_url: str | None = None
    coverage: float | None = None
    not_checked_share: float = 0.0  # Of the post's words, with those that its generator adds.
    code_blocks: CodeBlocks | None = None
    last_link: LastLink | None = None
    text_sha256: str | None = None
    direction: str | None = None  # "ltr" or "rtl": that in which the page sets the post.
    notes: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    excused: tuple[Excused, ...] | None = None  # Only with --explain.
    _evidence: Evidence | None = field(default=None, repr=False, compare=False)
    _block_hashes: BlockHashes | None = field(default=None, repr=False, compare=False)
    _page_to_keep: EarlierPage | None = field(default=None, repr=False, compare=False)

    @property
    def observed(self) -> bool:
        return self.state is not State.UNOBSERVED


def unobserved_view(unseen: FetchFailure) -> View:
    return View(state=State.UNOBSERVED, reason=unseen.reason, detail=unseen.detail)


def evidence_of(view: View) -> Evidence | None:
    return view._evidence


def block_hashes_of(view: View) -> BlockHashes | None:
    return view._block_hashes


def page_to_keep_of(view: View) -> EarlierPage | None:
    return view._page_to_keep


@dataclass(frozen=True, slots=True)
class Period:
    """A stretch of a post's history with one verdict. It lasts until the next one begins."""

    verdict: Verdict
    ok: bool
    since: datetime
    _is_accepted: bool = field(default=False, repr=False, compare=False)  # The JSON report leaves it out.


def was_accepted(period: Period) -> bool:
    return period._is_accepted


@dataclass(frozen=True, slots=True, kw_only=True)
class Trend:
    """How a result compares with the earlier runs in the history."""

    change: Change | None
    since: datetime
    last_whole: datetime | None
    source_changed: bool
    page_changed: bool
    stale_since: datetime | None = None  # Set while the page shows an earlier version of the source.
    periods: tuple[Period, ...] = ()  # The latest few, oldest first.
    new_warnings: tuple[str, ...] = ()  # The ids of those that the post did not have when it was last seen.
    new_errors: tuple[str, ...] = ()  # The same for errors.


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """The verdict on one publication. `views` has the keys "signed_in" and "anonymous", as they were asked.

    It also has "feed", "api" and "amp", for the copies that were looked at.
    """

    id: str
    url: str
    position: int
    source: str | None
    source_sha256: str | None
    platform: str
    access: Access
    via: Via
    profile: str | None
    verdict: Verdict
    ok: bool
    checked_at: datetime
    views: dict[str, View]
    history: Trend | None = None
    title: str | None = None  # The source's title.
    site: str | None = None  # Which of the report's `sites` it is on, or is missing from.
    live_site: str | None = None  # The host that it stands for, even in a preview. Empty for a built folder.
    causes: tuple[str, ...] = ()  # What is known of why it fails, in sentences.
    _recording: RecordedPost | None = field(default=None, repr=False, compare=False)

    @property
    def not_checked_share(self) -> float | None:
        """The largest of its views' shares, or None if no view shows any of the post."""
        return max((view.not_checked_share for view in self.views.values() if view.coverage), default=None)


def with_causes(result: Result, *causes: str) -> Result:
    """Adds what is known of why a post fails. A post that passes, or was not seen, stays as it is."""
    has_failed = not result.ok and result.verdict is not Verdict.UNOBSERVED
    return replace(result, causes=tuple(dict.fromkeys((*result.causes, *causes)))) if has_failed else result


def recording_of(result: Result) -> RecordedPost | None:
    return result._recording


@dataclass(frozen=True, slots=True)
class Skipped:
    """A post or a file that was not audited. `reports/wording.py` has each reason in words."""

    id: str
    reason: str
    source: str | None = None  # As a result has it.
    detail: str | None = None  # The rule or setting that says so.


@dataclass(frozen=True, slots=True)
class SearchedSite:
    """A site on which posts were looked for. One that was not `observed` may hold a damaged copy of any of them."""

    site: str  # As the user gave it.
    observed: bool
    whole: bool  # A site that lists only its latest posts is observed, and not whole.
    problem: str | None = None  # Why it is not whole, and what to do.


@dataclass(frozen=True, slots=True)
class Summary:
    audited: int
    ok: int
    failed: int
    unobserved: int
    skipped: int
    not_checked: int = 0  # Findings of that kind. One that both views of a publication have counts once.
    not_checked_share: float = 0.0  # The mean of the results' shares.


@dataclass(frozen=True, slots=True)
class Shard:
    index: int  # From 1.
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """An audit's results, in calendar order."""

    results: tuple[Result, ...]
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    calendar: str | None = None
    shard: Shard | None = None
    unlisted: tuple[str, ...] = ()  # The addresses of posts that are live on a site and have no source.
    sites: tuple[SearchedSite, ...] = ()
    with_links: bool = False  # Other sites were asked whether the links work.
    # What the user types to accept a fault of this run, around its id. It is empty if no file holds the run.
    accept_command: str = "auditor accept {}"
    mended: tuple[Entry, ...] = ()  # The entries of `accepted.yaml` whose faults are gone.
    narrowed: tuple[Narrowing, ...] = ()  # Those that 2.0 wrote, with the marks of what they covered in this run.

    @property
    def unobserved_sites(self) -> tuple[SearchedSite, ...]:
        return tuple(site for site in self.sites if not site.observed)

    @property
    def summary(self) -> Summary:
        ok = sum(result.ok for result in self.results)
        unobserved = sum(result.verdict is Verdict.UNOBSERVED for result in self.results)
        audited = len(self.results)
        not_checked = {
            (number, finding.id)
            for number, result in enumerate(self.results)
            for view in result.views.values()
            for finding in view.findings
            if finding.kind == "not_checked"
        }
        shares = [share for result in self.results if (share := result.not_checked_share) is not None]
        mean = round(sum(shares) / max(len(shares), 1), 4)
        return Summary(audited, ok, audited - ok - unobserved, unobserved, len(self.skipped), len(not_checked), mean)

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results) and not self.unobserved_sites

    @property
    def exit_code(self) -> int:
        if self.summary.failed:
            return ExitCode.FAILED
        return ExitCode.OK if self.ok else ExitCode.UNOBSERVED


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    id: str
    url: str
    attempt: int
    time: datetime
    program: str
    arguments_sha256: str  # The arguments themselves may hold tokens.
    exit_code: int | None  # None: it was ended at its time limit, or by a signal to us.
    stdout_sha256: str
    source_sha256: str | None
    verdict_before: Verdict
    verdict_after: Verdict
