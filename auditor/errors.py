"""The one exception that leaves the package, and the wording for any other."""

from traceback import extract_tb

_PACKAGE = __file__.removesuffix("errors.py")


class InputError(Exception):
    """A bad calendar, option or file. Each of its `problems` names the place and the remedy."""

    def __init__(self, *problems: str) -> None:
        # A file's name may hold bytes that are not UTF-8.
        self.problems = tuple(each.encode(errors="replace").decode() for each in problems)
        super().__init__("\n".join(self.problems))


def internal_error(error: Exception) -> str:
    return f"The auditor itself failed ({place_of(error)}). Please report this."


def place_of(error: Exception) -> str:
    """Names an error and where it happened. Its message is left out, since that could quote a cookie."""
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename.startswith(_PACKAGE)]
    place = f" at {frames[-1].filename.removeprefix(_PACKAGE)}:{frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}{place}"
