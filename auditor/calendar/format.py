"""The calendar's keys. The JSON Schema for editors is made from these classes."""

import re
from datetime import datetime
from pathlib import PurePath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from auditor.calendar.dates import parse_date
from auditor.checks.registry import KINDS
from auditor.inputs.validation import check_profile_name, check_selector, check_url, near_miss
from auditor.inputs.yaml_file import Bare
from auditor.model.publication import Access, Via, Views
from auditor.sources.source import SUFFIXES


def _word(value: Any) -> Any:
    return re.sub(r"[- ]", "_", value.strip().lower()) if isinstance(value, str) else value


def _date(value: Any) -> datetime:
    return parse_date(str(value))


def _title(value: Any) -> Any:
    if value is False or (isinstance(value, Bare) and value.lower() == "false"):
        return False
    if not isinstance(value, str):
        raise ValueError("must be text, or `false`. If it starts with `[` or `{`, put quotes around it")
    return value


def _check_source(source: str) -> str:
    if PurePath(source.strip()).suffix.lower() not in SUFFIXES or "\0" in source:
        raise ValueError(f"must name a .md, .html or .txt file, and {source[:80]!r} does not. Text goes in `body`")
    return source.strip()


def _accepted(value: Any) -> list[str]:
    entries = value if isinstance(value, list | tuple) else re.split(r"\s*,\s*", str(value))
    words = [_word(str(entry)) for entry in entries if entry]
    for word in words:
        if word not in KINDS and not re.fullmatch(r"[0-9a-f]{12}", word):
            hint = f"Perhaps you mean `{kind}`" if (kind := near_miss(word, KINDS)) else "Copy one from a report"
            raise ValueError(f"takes findings' ids or kinds, and {word[:80]!r} is neither. {hint}")
    return words


_Word = BeforeValidator(_word)
_Url = Annotated[str, AfterValidator(check_url)]
_AnyScalar = WithJsonSchema({"type": ["string", "number", "boolean"]})
_Title = Annotated[str | Literal[False], BeforeValidator(_title), _AnyScalar]
_Accepted = Annotated[list[str], BeforeValidator(_accepted), WithJsonSchema({"type": ["array", "string"]})]


class PublicationKeys(BaseModel):
    """One address at which a post is published."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    url: _Url | None = Field(None, description="The page's http or https address.")
    source: Annotated[str, AfterValidator(_check_source)] | None = Field(
        None, description="A .md, .html or .txt file, relative to the calendar."
    )
    body: str | None = Field(None, description="The Markdown itself, in place of `source`.")
    title: _Title | None = Field(None, description="Default: the source's front matter. `false`: do not check it.")
    profile: Annotated[str, AfterValidator(check_profile_name)] | None = Field(
        None, description="The sign-in to use. Default: the one named after the platform, if there is one."
    )
    access: Annotated[Access, _Word] | None = Field(None, description="`restricted`: strangers should not see it all.")
    views: Annotated[Views, _Word] | None = Field(None, description="Default: both if there is a profile.")
    platform: Annotated[str, AfterValidator(lambda name: name.strip().lower())] | None = Field(
        None, description="Default: from the host, then from the page."
    )
    selector: Annotated[str, AfterValidator(check_selector)] | None = Field(
        None, description="A CSS selector for the post's body."
    )
    via: Annotated[Via, _Word] | None = Field(None, description="`api` reads what is stored, with no browser.")
    accept: _Accepted | None = Field(None, description="Ids or kinds of findings that are known.")


class PostKeys(PublicationKeys):
    id: Annotated[str, AfterValidator(str.strip), _AnyScalar] | None = Field(
        None, description="Default: the source's file name, less its suffix."
    )
    date: Annotated[datetime, BeforeValidator(_date), _AnyScalar] | None = Field(
        None, description="A post dated in the future is skipped."
    )


class Post(PostKeys):
    """A post. The keys of a publication on it hold for each of its publications."""

    published: list[_Url | PublicationKeys | None] | _Url | PublicationKeys | None = None


class CalendarFile(BaseModel):
    """A publishing calendar for publication-auditor. Keys of your own are allowed."""

    model_config = ConfigDict(defer_build=True, title="Calendar")

    defaults: PublicationKeys | None = None
    posts: list[Post | None]


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **CalendarFile.model_json_schema()}
