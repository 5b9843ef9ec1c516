# SPDX-License-Identifier: Apache-2.0
"""The ways in which a call can fail."""

from google.rpc.error_details_pb2 import BadRequest as Violations
from google.rpc.error_details_pb2 import ErrorInfo, LocalizedMessage
from google.rpc.status_pb2 import Status
from grpc import StatusCode


class ArbiterError(Exception):
    """A call failed, and the caller's game is still good. A refused move is no error."""

    code: StatusCode = StatusCode.UNKNOWN
    """Its status in gRPC."""
    reason: str = ""
    """The name of its `ErrorReason`, such as "BAD_REQUEST". Empty if no arbiter answered."""
    field: str = ""
    """The path to the field at fault, such as "game.moves[2]", if one is."""
    cause: str = ""
    """What is wrong, for a developer."""
    localized_message: str = ""
    """A sentence for a player whose own text is at fault, if the request's language has one."""

    @staticmethod
    def from_status(status: Status) -> "ArbiterError":
        """The error that a `google.rpc.Status` describes."""
        code = next(code for code in StatusCode if code.value[0] == status.code)
        error = _CLASSES.get(code, ArbiterError)(status.message)
        error.code, error.cause = code, status.message
        info, violations, localized = ErrorInfo(), Violations(), LocalizedMessage()
        for detail in status.details:
            if detail.Unpack(info):
                error.reason = info.reason
            elif detail.Unpack(localized):
                error.localized_message = localized.message
            elif detail.Unpack(violations):
                for violation in violations.field_violations[:1]:
                    error.field, error.cause = violation.field, violation.description
        return error


class BadRequest(ArbiterError):
    """A field is wrong, or past its limit."""

    code = StatusCode.INVALID_ARGUMENT


class UnknownRevision(ArbiterError):
    """The game comes from a later release than this arbiter."""

    code = StatusCode.FAILED_PRECONDITION


class GameTooLong(ArbiterError):
    """The move would take the game past a limit."""

    code = StatusCode.OUT_OF_RANGE


class TooLarge(ArbiterError):
    """The request or its reply is over 4 MiB."""

    code = StatusCode.RESOURCE_EXHAUSTED


class Unavailable(ArbiterError):
    """The service gave no answer, in spite of retries. The same call may succeed later."""

    code = StatusCode.UNAVAILABLE


class TimedOut(Unavailable):
    """The deadline passed, while the service was away or at work."""

    code = StatusCode.DEADLINE_EXCEEDED


_CLASSES: dict[StatusCode, type[ArbiterError]] = {
    kind.code: kind
    for kind in (BadRequest, UnknownRevision, GameTooLong, TooLarge, Unavailable, TimedOut)
}


def bad_request(field: str, cause: str) -> BadRequest:
    """For a request that cannot even be encoded, in the form that the service would give."""
    error = BadRequest(f"{field or 'request'}: {cause}")
    error.reason, error.field, error.cause = "BAD_REQUEST", field, cause
    return error
