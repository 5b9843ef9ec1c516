# SPDX-License-Identifier: Apache-2.0
"""Reads what a player's browser sends. Only the text of a move and the name of a button pass."""

import json
from datetime import timedelta

from chess_arbiter import proto

# The other actions, such as ADD_TIME, are not a player's to ask for.
BUTTONS = [
    "PLAYER_ACTION_RESIGN",
    "PLAYER_ACTION_ABORT",
    "PLAYER_ACTION_OFFER_DRAW",
    "PLAYER_ACTION_ACCEPT_DRAW",
    "PLAYER_ACTION_DECLINE_DRAW",
    "PLAYER_ACTION_CLAIM_DRAW",
    "PLAYER_ACTION_BERSERK",
    "PLAYER_ACTION_OFFER_TAKE_BACK",
    "PLAYER_ACTION_ACCEPT_TAKE_BACK",
    "PLAYER_ACTION_DECLINE_TAKE_BACK",
]


def read_command(text: str, seat: proto.Color.ValueType, lag: timedelta) -> tuple[str, proto.Call]:
    """A message's id, and the call that it asks for."""
    if not seat:
        raise ValueError("Only a player may do that.")
    call = proto.Call()
    match json.loads(text):
        case {"id": str(id), "ply": int(ply), "move": str(move)}:
            call.apply_move.move = move
            call.apply_move.lag.FromTimedelta(lag)
        case {"id": str(id), "ply": int() | None as ply, "premove": str(move)}:
            call.apply_action.action = proto.PLAYER_ACTION_SET_PREMOVES
            if move:
                call.apply_action.lines.add(moves=["*", move])
        case {"id": str(id), "ply": int() | None as ply, "action": str(name)} if name in BUTTONS:
            call.apply_action.action = proto.PlayerAction.Value(name)
        case _:
            raise ValueError("Send an id, a ply, and a move, a premove or a player's action.")
    request = call.apply_move if call.HasField("apply_move") else call.apply_action
    request.player = seat
    # With the seat in it, a player cannot use up an id of the opponent's.
    request.request_id = f"{seat}:{id}"
    if ply is not None:
        request.expected_ply = ply
    return id, call
