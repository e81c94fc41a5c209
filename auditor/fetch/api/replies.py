"""The one way to read an API's JSON: as a shape that names the fields which the API documents."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, model_validator

from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply
from auditor.model.snapshot import FetchError, Reason

_Shape = TypeVar("_Shape")
_adapter_of = cache(TypeAdapter)


class Shape(BaseModel):
    """A JSON object. A null counts as an absent field, and a number may stand for a text, as an id does."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class Refusal(Shape):
    error: str


def parsed_or_none(reply: Reply, shape: type[_Shape], *statuses: int) -> _Shape | None:
    """None unless the reply has that shape, and one of `statuses` or else 200."""
    if reply.status not in (statuses or (200,)):
        return None
    try:
        value: _Shape = _adapter_of(shape).validate_python(json.loads(reply.body))  # type: ignore[arg-type]
    except (ValueError, RecursionError):
        return None
    return value


def parsed(reply: Reply, shape: type[_Shape]) -> _Shape:
    """Raises `FetchError` for any other reply."""
    refuse_by_status(reply.status, reply.response.headers)
    if (value := parsed_or_none(reply, shape)) is None:
        raise unexpected_reply(reply)
    return value


def unexpected_reply(reply: Reply) -> FetchError:
    detail = f"The API answered {reply.status} with something other than a post. Check `platform`, or use the browser."
    return FetchError(Reason.API_ERROR, detail)
