"""The error for a source that is past one of the limits which keep reading it quick. docs/limits.md lists them."""


class LimitError(ValueError):
    def __init__(self, line: int, problem: str, remedy: str) -> None:
        super().__init__(f"{line}: {problem}. {remedy}.")
