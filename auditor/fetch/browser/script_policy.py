"""Reads from a Content-Security-Policy whether any script can run on a page."""


def allows_scripts(header: str) -> bool:
    """Archives and build servers show saved pages under a policy that allows none. Several policies all apply."""
    return all(map(_allows_scripts, header.lower().replace("\n", ",").split(",")))


def _allows_scripts(policy: str) -> bool:
    # Of two directives with one name, the first counts.
    directives = {words[0]: words[1:] for each in reversed(policy.split(";")) if (words := each.split())}
    if "allow-scripts" not in directives.get("sandbox", ["allow-scripts"]):
        return False
    sources = (directives[name] for name in ("script-src-elem", "script-src", "default-src") if name in directives)
    return next(sources, None) not in ([], ["'none'"])
