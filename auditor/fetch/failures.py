"""The faults that a browser and a plain request meet alike, each with its remedy."""

from auditor.model.snapshot import FetchError, FetchFailure, Reason

MAX_PAGE_BYTES = 50_000_000
_WORDING = {
    Reason.DNS: ("The host's name does not resolve", "Check the address and its DNS."),
    Reason.TLS: (
        "The secure connection failed",
        "Check the site's certificate. If your own authority signed it, name that one's file in SSL_CERT_FILE.",
    ),
    Reason.REDIRECT_LOOP: ("The redirects never end", "Check the site's redirect rules."),
    Reason.TIMEOUT: ("The server did not answer in time", "Try again later."),
    Reason.BROKEN_RESPONSE: ("The response broke off", "Try again later, or check the server and any proxy before it."),
    Reason.NOT_A_PAGE: ("The address gives a download, or nothing to show", "List the post's own page."),
    Reason.CONNECTION: ("The server could not be reached", "Check the address and the network."),
    Reason.TOO_LARGE: (
        f"The page is past the limit of {MAX_PAGE_BYTES // 10**6} MB, or 500,000 elements",
        "List an address that shows the post alone.",
    ),
}


def fault(reason: Reason, code: str = "") -> FetchError:
    what, remedy = _WORDING[reason]
    return FetchError(reason, f"{what} ({code}). {remedy}" if code else f"{what}. {remedy}")


def proxy_fault(code: str = "") -> FetchError:
    what = "The proxy could not be reached, or did not let the request through" + (f" ({code})" if code else "")
    remedy = "Check the address and password in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add the host to NO_PROXY."
    return FetchError(Reason.CONNECTION, f"{what}. {remedy}")


def cause_of(failure: FetchFailure) -> str:
    """What happened, without the remedy, as a clause of another message."""
    what = failure.detail.partition(". ")[0].removesuffix(".")
    return what[0].lower() + what[1:]


def too_large() -> FetchError:
    return fault(Reason.TOO_LARGE)
