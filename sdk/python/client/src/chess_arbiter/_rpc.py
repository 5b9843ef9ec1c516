# SPDX-License-Identifier: Apache-2.0
"""One RPC of the proto, and the way from a call's arguments to its encoded request."""

from collections.abc import Mapping
from datetime import datetime
from itertools import combinations
from typing import Any, Generic, TypeVar

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from ._errors import bad_request

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response", bound=Message)

# What protobuf raises for a value that does not fit its field.
_MISFITS = (AttributeError, OverflowError, TypeError, ValueError)


class Rpc(Generic[Request, Response]):
    def __init__(self, name: str, request: type[Request], response: type[Response]) -> None:
        self.name = name
        self.path = f"/chessarbiter.v1.ArbiterService/{name}"
        self.request = request
        self.decode = response.FromString
        oneofs = ([field.name for field in oneof.fields] for oneof in request.DESCRIPTOR.oneofs)
        self._rivals = [pair for names in oneofs for pair in combinations(names, 2)]

    def encode(self, request: Request | None, fields: Mapping[str, Any]) -> bytes:
        if request is None:
            request = self._build(fields)
        elif fields or not isinstance(request, self.request):
            raise TypeError(f"give either one {self.request.__name__} or its fields by name")
        return request.SerializeToString()

    def _build(self, fields: Mapping[str, Any]) -> Request:
        # Of the fields of a oneof, protobuf would keep the last and drop the others.
        for first, second in self._rivals:
            if fields.get(first) is not None and fields.get(second) is not None:
                raise bad_request(second, f"cannot be set together with {first}")
        _require_zones(fields, "")
        try:
            return self.request(**fields)
        except _MISFITS as error:
            raise bad_request(_misfit(self.request.DESCRIPTOR, fields), str(error)) from None


def _require_zones(fields: Mapping[str, Any], path: str) -> None:
    """protobuf would take a time with no zone for UTC, which could cost a player hours."""
    for name, value in fields.items():
        kind = type(value)
        if kind is dict:
            _require_zones(value, f"{path}{name}.")
        elif kind is list or kind is tuple:
            _require_zones({f"{name}[{index}]": item for index, item in enumerate(value)}, path)
        elif issubclass(kind, datetime) and value.utcoffset() is None:
            raise bad_request(path + name, "it has no time zone; use datetime.now(UTC)")


def _misfit(message: Any, fields: Mapping[str, Any]) -> str:
    """The path to the first value that protobuf refuses, which its own errors do not give."""
    for name, value in fields.items():
        try:
            GetMessageClass(message)(**{name: value})
        except _MISFITS:
            field = message.fields_by_name.get(name)
            if field is None or field.message_type is None:
                return str(name)
            if isinstance(value, list | tuple):
                parts = {f"{name}[{index}]": item for index, item in enumerate(value)}
            else:
                parts = {name: value}
            for path, part in parts.items():
                if isinstance(part, dict) and (rest := _misfit(field.message_type, part)):
                    return f"{path}.{rest}"
            return name
    return ""
