"""Astro's Starlight, and Expressive Code, which draws its code blocks."""

from auditor.sources.dialects.rules import CodeDirective, Dialect

_CONFIG_FILES = [f"astro.config.{suffix}" for suffix in ("mjs", "js", "ts", "mts")]
_FILE_NAME = r"(?P<caption>(?=\S*[./])[\w@~$./\\\[\]()+:-]{2,200}+)"

RULES = (
    # A comment that is only a file's name becomes the block's caption.
    CodeDirective(
        "file_name_comment", rf"^[ \t]*+(?://|#(?!!)|<!--|/\*) *(?:[^\W\d][\w ]{{0,20}}: +)?{_FILE_NAME} *(?:-->|\*/)?$"
    ),
    CodeDirective("diff_sign", r"^[+-](?![+-])", info="diff.*lang="),
)

DIALECT = Dialect(
    "starlight",
    RULES,
    builds_on=("pandoc", "jsx"),
    config_files=dict.fromkeys(_CONFIG_FILES, ""),
    generator="starlight|astro",
)
