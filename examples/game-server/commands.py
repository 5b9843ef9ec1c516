# SPDX-License-Identifier: Apache-2.0
"""Reads what a player's browser sends. Only the text of a move and the name of a button pass."""

import json

from chessarbiter.v1 import play_pb2 as play
from chessarbiter.v1.batch_pb2 import Call
from chessarbiter.v1.status_pb2 import Piece

from visitor import Visitor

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


def read_command(text: str, sender: Visitor) -> Call | None:
    """The call that a message asks for. None withdraws a premove."""
    if not sender.seat:
        raise ValueError("Only a player may do that.")
    match json.loads(text):
        case {"move": None}:
            return None
        case {"id": str(id), "move": str(move), "ply": int(ply), "promotion": str(piece)}:
            call = Call(apply_move=play.ApplyMoveRequest(move=move, expected_ply=ply))
            call.apply_move.default_promotion = Piece.Value(piece)
            call.apply_move.lag.FromTimedelta(sender.lag)
        case {"id": str(id), "action": str(name), "ply": int() | None as seen} if name in BUTTONS:
            action = play.PlayerAction.Value(name)
            call = Call(apply_action=play.ApplyActionRequest(action=action, expected_ply=seen))
        case _:
            raise ValueError("Send id, ply, and either move and promotion or a player's action.")
    request = call.apply_move if call.HasField("apply_move") else call.apply_action
    request.player = sender.seat
    # With the seat in it, a player cannot use up an id of the opponent's.
    request.request_id = f"{sender.seat}:{id}"
    return call
