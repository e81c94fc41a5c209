"""A site as a user names it: an address, or a folder of built pages."""

import os
import re
from pathlib import Path

from auditor.inputs.validation import check_url

SiteName = str | Path
_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:/.*)?", re.IGNORECASE)


def check_site(written: str, folder: Path) -> SiteName:
    """Raises `ValueError`, with words that follow the name of the option or key."""
    written = written.strip()
    if "://" in written:
        return check_url(written).partition("#")[0]
    if written and os.path.isdir(folder / written):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
        return folder / written
    remedy = f"Write it as https://{written[:80]}" if _BARE_HOST.fullmatch(written) else "Build the site first"
    raise ValueError(f"must be an address or a folder of built pages, and {written[:80]!r} is neither. {remedy}")


def check_calendar_site(written: str, folder: Path) -> SiteName:
    """A calendar's own `sites` may name platforms, and a folder of sources may be called after one."""
    site = check_site(written, folder)
    if isinstance(site, Path) and next(site.rglob("*.html"), None) is None:
        raise ValueError(f"names the folder {written[:80]!r}, which holds no built pages. Build the site first")
    return site


def check_sources(written: str, folder: Path) -> Path:
    if not os.path.isdir(path := folder / written.strip().replace("\\", "/")):  # noqa: PTH112 - as above
        raise ValueError(f"must name a folder, and there is no {written[:80]!r}. Name it from the calendar's folder")
    return path
