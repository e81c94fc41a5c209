"""What a spreadsheet's row says of a post beyond its keys."""

from auditor.inputs.tree import Keys


class PostRow(Keys):
    """Unlike posts in YAML, rows may share an id, and one with no source does not stop the others."""

    label: str = ""  # What to call the post if it has no id, source or title.
    is_held_back: bool = False  # Its status says that it is not out yet.
    has_address: bool = False

    def __bool__(self) -> bool:
        return bool(len(self) or self.label or self.is_held_back)
