"""Shows a publication's keys in the signature of a function that takes them as `**keywords`."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


def takes_keys(types: Mapping[str, Any], *, and_others: bool = False) -> Callable[[_Function], _Function]:
    """List these keys as optional keywords, for `help()` and for libraries that read signatures."""

    def decorate(function: _Function) -> _Function:
        written = signature(function)
        *named, rest = written.parameters.values()
        keys = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            for name, annotation in types.items()
            if name not in written.parameters
        ]
        function.__dict__["__signature__"] = written.replace(parameters=[*named, *keys, *[rest] * and_others])
        function.__annotations__ |= {each.name: each.annotation for each in keys}
        return function

    return decorate
