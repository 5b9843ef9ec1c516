# SPDX-License-Identifier: Apache-2.0
"""The build hook that writes every part of the package that follows from the proto."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor, FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROTO = Path(__file__).resolve().parents[3] / "proto"
PACKAGE = "chessarbiter.v1"
SCALARS = {
    FieldDescriptor.TYPE_BOOL: "bool",
    FieldDescriptor.TYPE_BYTES: "bytes",
    FieldDescriptor.TYPE_DOUBLE: "float",
    FieldDescriptor.TYPE_FLOAT: "float",
    FieldDescriptor.TYPE_STRING: "str",
}
TIMES = {
    "google.protobuf.Duration": "Duration | timedelta",
    "google.protobuf.Timestamp": "Timestamp | datetime",
}

FIELDS_HEAD = '''"""Each message as the keywords of a call, or as a dict."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Literal, TypedDict

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from . import proto
'''
CALLS_HEAD = """from abc import ABC, abstractmethod
from typing import Unpack

from . import fields as _fields, proto
from ._rpc import Request, Response, Rpc
"""
CLASS = '''
class {name}(ABC):
    """The arbiter's calls, wherever it runs. Each takes its request, or that request's fields."""

    @abstractmethod
    {define} _call(self, rpc: Rpc[Request, Response], request: bytes) -> Response: ...
'''
METHOD = """
    {define} {function}(
        self, request: proto.{request} | None = None, /, **fields: Unpack[_fields.{request}]
    ) -> proto.{response}:
        {comment!r}
        return {wait}self._call(_{rpc}, _{rpc}.encode(request, fields))
"""


class Generate(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        out = Path(self._folder.name)
        sources = compile_proto(out)
        pool = DescriptorPool()
        for source in sources:
            pool.Add(source)
        files = [pool.FindFileByName(it.name) for it in sources if it.package == PACKAGE]
        service = next(source for source in sources if source.service)
        (out / "chessarbiter/v1/py.typed").touch()
        (out / "chess_arbiter").mkdir()
        modules = {"proto": exports(files), "fields": typed_dicts(files), "_calls": calls(service)}
        for name, lines in modules.items():
            (out / f"chess_arbiter/{name}.py").write_text("\n".join(lines) + "\n", "utf-8")
        for path in out.glob("*/**/*.*"):
            build_data["force_include"][str(path)] = path.relative_to(out).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def compile_proto(out: Path) -> list[FileDescriptorProto]:
    """The modules keep their usual names, so that they mix with a caller's generated code."""
    descriptors = out / "descriptors"
    command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTO}"]
    command += [f"--python_out={out}", f"--mypy_out=quiet:{out}"]
    command += [f"--descriptor_set_out={descriptors}", "--include_imports", "--include_source_info"]
    subprocess.run([*command, *sorted(PROTO.rglob("*.proto"))], check=True)
    return list(FileDescriptorSet.FromString(descriptors.read_bytes()).file)


def exports(files: list[FileDescriptor]) -> Iterator[str]:
    yield '"""Every message, enum and enum value of the proto."""'
    for file in files:
        module = file.name.removesuffix(".proto").replace("/", ".") + "_pb2"
        values = [value.name for enum in file.enum_types_by_name.values() for value in enum.values]
        for name in [*file.message_types_by_name, *file.enum_types_by_name, *values]:
            yield f"from {module} import {name} as {name}"


def typed_dicts(files: list[FileDescriptor]) -> Iterator[str]:
    yield FIELDS_HEAD
    messages = [message for file in files for message in file.message_types_by_name.values()]
    for message in messages:
        messages += (it for it in message.nested_types if not it.GetOptions().map_entry)
        yield f"\nclass {path_of(message).replace('.', '')}(TypedDict, total=False):"
        yield from [f"    {it.name}: {type_of(it)} | None" for it in message.fields] or ["    pass"]


def type_of(field: FieldDescriptor) -> str:
    if message := field.message_type:
        if message.GetOptions().map_entry:
            return f"Mapping[{', '.join(map(type_of, message.fields))}]"
        path = path_of(message)
        one = TIMES.get(message.full_name, f"proto.{path} | {path.replace('.', '')}")
    elif enum := field.enum_type:
        one = f"proto.{path_of(enum)}.ValueType | Literal{list(enum.values_by_name)}"
    else:
        one = SCALARS.get(field.type, "int")
    return f"Iterable[{one}]" if field.is_repeated else one


def path_of(kind: Descriptor | EnumDescriptor) -> str:
    return str(kind.full_name).removeprefix(f"{PACKAGE}.")


def calls(source: FileDescriptorProto) -> Iterator[str]:
    comments = {tuple(it.path): it.leading_comments for it in source.source_code_info.location}
    (service,) = source.service
    rpcs = [
        {
            "rpc": rpc.name,
            "function": re.sub("(?<=.)(?=[A-Z])", "_", rpc.name).lower(),
            "request": rpc.input_type.rpartition(".")[2],
            "response": rpc.output_type.rpartition(".")[2],
            "comment": comments[source.SERVICE_FIELD_NUMBER, 0, service.METHOD_FIELD_NUMBER, index]
            .partition("REST:")[0]
            .strip(),
        }
        for index, rpc in enumerate(service.method)
    ]
    yield CALLS_HEAD
    for rpc in rpcs:
        yield "_{rpc} = Rpc({rpc!r}, proto.{request}, proto.{response})".format_map(rpc)
    for name, define, wait in [("Arbiter", "def", ""), ("AsyncArbiter", "async def", "await ")]:
        yield CLASS.format(name=name, define=define)
        yield from (METHOD.format(define=define, wait=wait, **rpc) for rpc in rpcs)
