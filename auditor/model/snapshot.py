"""What fetching a page gives: how far it has loaded, and then a snapshot of it or the reason why there is none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from auditor.model.document import Block, Document
from auditor.model.earlier import EarlierPage
from auditor.model.observations import Answer, Appearance, Picture, Screen


class Step(NamedTuple):
    """How to scroll, and how many of the page's own seconds to let pass, before it is captured again."""

    move: Literal["stay", "end", "sweep"]  # "end" jumps to the bottom, and "sweep" goes down a screen at a time.
    wait: float
    is_patient: bool = False  # Text is missing, so what cannot be run ahead is waited for longer.
    may_repeat: bool = False  # If no element has changed, the last capture may be given again.


@dataclass(frozen=True, slots=True)
class PageState:
    document: float  # When it was asked for, which tells it from the one that a redirect brings.
    is_parsing: bool = False
    is_unstyled: bool = False  # A style sheet is still on its way.
    is_live: bool = True  # The page has scripts or frames, so its text may still change.
    can_scroll: bool = False  # The last sweep stopped short of the end.


class ResourceType(StrEnum):
    """The requests that can bring text or hide it."""

    DOCUMENT = auto()
    SCRIPT = auto()
    STYLE = auto()
    DATA = auto()


class Purpose(StrEnum):
    READS = auto()
    SENDS = auto()  # A POST, which seldom brings text.
    REPORTS = auto()  # A counter or a tracker, which never does.


@dataclass(frozen=True, slots=True)
class Resource:
    """One request that a page has made."""

    number: int
    type: ResourceType
    address: str = field(repr=False)  # As first asked for, before any redirect. It may hold a token.
    is_own: bool = False  # The page itself, and no frame in it, asks this of its own site.
    purpose: Purpose = Purpose.READS


class Reason(StrEnum):
    """Why a view is unobserved. docs/results.md explains each."""

    SOURCE_UNREADABLE = auto()
    NO_BROWSER = auto()
    NO_PROFILE = auto()
    PROFILE_UNUSABLE = auto()
    SIGNED_OUT = auto()
    CHALLENGE = auto()
    REFUSED = auto()
    RATE_LIMITED = auto()
    SERVER_ERROR = auto()
    TIMEOUT = auto()
    DNS = auto()
    TLS = auto()
    CONNECTION = auto()
    REDIRECT_LOOP = auto()
    NOT_A_PAGE = auto()
    BROKEN_RESPONSE = auto()
    FROZEN = auto()
    CRASHED = auto()
    TOO_LARGE = auto()
    POST_NOT_LOCATED = auto()
    API_ERROR = auto()
    INTERRUPTED = auto()
    INTERNAL_ERROR = auto()


class Sign(StrEnum):
    """A fact about a page that its status, headers, address or elements show. It is never read from prose."""

    WALL = auto()  # This view is cut by a paywall or a sign-in.
    GATED_STORY = auto()  # The story has a paywall, which this view may have passed.
    SIGN_IN_FORM = auto()
    SIGNED_IN = auto()
    SIGNED_OUT = auto()
    DRAFT = auto()
    REMOVED = auto()
    MORE_PAGES = auto()  # The post is not on this page of its thread, and there are others.
    DELAYED = auto()  # The platform holds the text back for a while, at its author's wish.
    PARTLY_LISTED = auto()  # The API may have left parts of the thread out.
    UNTITLED = auto()  # An answer or a comment.
    CHALLENGE = auto()


class SavedAs(StrEnum):
    """What a file holds that is checked in place of a live page."""

    PAGE = auto()
    MESSAGE = auto()
    PLAIN_TEXT = auto()  # A message that has no HTML.


@dataclass(frozen=True, slots=True)
class FetchFailure:
    reason: Reason
    detail: str  # What happened, and what to do.
    retry_after: float | None = None


@dataclass(frozen=True, slots=True)
class UnseenScreen:
    """A screen on which the page could not be looked at, though its text was read."""

    screen: Screen
    failure: FetchFailure


@dataclass(frozen=True, slots=True)
class UnloadedResource:
    """A request of the page's that failed or, with no `failure`, is still under way."""

    resource: Resource
    failure: FetchFailure | None = None
    may_be_intended: bool = False  # It was refused, blocked or cancelled, as sound pages' requests often are.
    frame: str = ""  # For a frame's request, the name of the placeholder that stands at the frame.


@dataclass(frozen=True, slots=True)
class Part:
    """One post of a thread, or the body of one page of a post. Only a thread's parts have ids."""

    blocks: tuple[Block, ...]
    id: str = ""
    parent_id: str = ""
    is_detached: bool = False  # It is by the same author, but no chain of replies leads to it from the first part.


class OtherEntries(StrEnum):
    """What a feed has of its other posts."""

    WHOLE = auto()
    SUMMARIES = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Copy:
    """What is known of a post's copy in a feed, an API or an AMP page, besides its text."""

    name: str  # Its view's.
    address: str
    base: str = ""  # What its relative addresses start from.
    is_summary_field: bool = False  # Its text is from a feed's field for summaries.
    is_plain: bool = False  # It has no paragraphs or other blocks.
    is_outdated: bool = False  # It is older than the post's last edit.
    others: OtherEntries = OtherEntries.UNKNOWN
    free_share: float | None = None  # How much of the post a stranger gets on its page, if that was seen.


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that was seen of one page. It may hold tokens, so it is redacted before it is recorded."""

    document: Document
    status: int
    final_url: str
    platform: str
    signs: frozenset[Sign] = frozenset()
    notes: tuple[str, ...] = ()
    unloaded: tuple[UnloadedResource, ...] = ()
    parts: tuple[Part, ...] = ()  # In the order in which a reader meets them. They stand in for the document's body.
    can_run_scripts: bool = True  # False for an API's reply, and for a page whose security policy forbids them all.
    is_from_api: bool = False  # It is stored markup, which no browser has shown.
    copy: Copy | None = None
    saved_as: SavedAs | None = None
    saved_bytes: int = 0  # The size of a saved copy's HTML.
    counter_hosts: frozenset[str] = frozenset()  # Of a saved copy's click counters that spell out where they lead.
    robots_header: str = ""
    link_header: str = ""
    earlier: EarlierPage | None = field(default=None, repr=False)  # The page that this one is compared with.
    # The remaining fields are filled in after the last capture.
    is_signed_in: bool = False
    images: Mapping[int, Answer] = field(default_factory=dict)  # The post's own, by `Image.number`.
    originals: Mapping[str, Picture] = field(default_factory=dict)  # The source's files for those, by its addresses.
    template: frozenset[int] | None = None  # Its phrases that the site's other pages have too. None if unknown.
    # What the project says of the text and the media that only the page has. Each goes by its `digest_of`.
    witnessed: Mapping[str, str] = field(default_factory=dict)  # The other file in which it stands.
    dropped: frozenset[str] = frozenset()  # An earlier commit of the source had it.
    printing_tags: frozenset[str] = frozenset()  # Tags that gave nothing here, and give output on other pages.
    slots: frozenset[int] = frozenset()  # The boxes that had other content when the page was loaded again.
    links: Mapping[str, Answer] = field(default_factory=dict)  # By address, for those that were asked for.
    # For each of the source's links to another source, the paths of that one's pages.
    linked_pages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    appearance: Appearance = field(default_factory=Appearance)
    unseen_screens: tuple[UnseenScreen, ...] = ()
    markup: str = field(default="", repr=False)  # All the HTML that a stranger was sent of a restricted post.

    @property
    def lacks_script(self) -> bool:
        """Whether one of the page's scripts met a fault that may pass, so that other readers may have it."""
        failed = (each.resource for each in self.unloaded if each.failure and not (each.frame or each.may_be_intended))
        return any(each.type is ResourceType.SCRIPT and each.purpose is not Purpose.REPORTS for each in failed)


class FetchError(Exception):
    """Carries a `FetchFailure` up from where the fault was met."""

    def __init__(self, reason: Reason, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.failure = FetchFailure(reason, detail, retry_after)


REFUSALS = (Reason.CHALLENGE, Reason.REFUSED)  # The site turns the auditor away, and may still serve a reader.

# `auditing/post.py` replaces this with the remedy for the post's platform.
TRY_ANOTHER_BROWSER = "Try --headed, or --cdp with a browser of your own."
CHALLENGED = FetchFailure(
    Reason.CHALLENGE, f"The site answered with a bot challenge, which the auditor never solves. {TRY_ANOTHER_BROWSER}"
)
