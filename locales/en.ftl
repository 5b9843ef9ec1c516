# English: every sentence that a player reads, and the fallback of every other language.
# docs/languages.md says how to translate it. A message may use the variables that it uses here.

## Words that the sentences share. A translation may add helpers of its own.

either = { $first } or { $second }
side = { $side ->
   *[white] White
    [black] Black
}
other-side = { $side ->
   *[white] Black
    [black] White
}
piece = { $piece ->
    [pawn] pawn
    [knight] knight
    [bishop] bishop
    [rook] rook
    [queen] queen
    [king] king
   *[any] piece
}
promotions = { $may-be-king ->
    [yes] king, queen, rook, bishop or knight
   *[no] queen, rook, bishop or knight
}
result = { $result ->
    [white] White wins
    [black] Black wins
   *[draw] Draw
    [aborted] The game was aborted
}

## A game that goes on

turn-to-move = { side } to move.
turn-in-check = { side } is in check.

## How a game ended: one message for each Termination

ending-checkmate = { result } by checkmate.
ending-resignation = { result } by resignation.
ending-timeout = { result } on time.
ending-abandonment = { result }: the opponent left the game.
ending-stalemate = { result } by stalemate.
ending-agreement = { result } by agreement.
ending-insufficient-material = { result } by insufficient material.
ending-dead-position = { result }: neither side can ever give checkmate.
ending-fifty-moves = { result } by the fifty-move rule.
ending-seventy-five-moves = { result } by the seventy-five-move rule.
ending-threefold-repetition = { result } by threefold repetition.
ending-fivefold-repetition = { result } by fivefold repetition.
ending-timeout-vs-insufficient-material = { result }: time ran out, but the opponent has no way to win.
ending-resignation-vs-insufficient-material = { result }: a player resigned, but the opponent has no way to win.
ending-abandonment-vs-insufficient-material = { result }: a player left, but the opponent has no way to win.
ending-no-show = { $side ->
    [white] { result }: White made no first move in time.
    [black] { result }: Black made no first move in time.
   *[unknown] { result }: a first move was not made in time.
}
ending-declared = { result } by the arbiter's decision.
ending-king-exploded = { result }: the opponent's king has exploded.
ending-king-on-hill = { result }: the king has reached the hill.
ending-third-check = { result } by the third check.
ending-race-finished = { $result ->
    [draw] { result }: both kings have reached the eighth rank.
   *[win] { result } the race to the eighth rank.
}
ending-no-pieces-left = { result }: one side has no pieces left.
ending-king-captured = { result } by capturing the king.
ending-partner-board = { result }: the match was decided on the other board.
# An aborted game, or a recorded result with no known cause.
ending-without-cause = { result }.
# $ending is one of the sentences above.
ending-tie-break = { $ending } A draw counts as a win for { side }.

## Why a move or an action is refused: one message or more for each RejectionReason

rejection-game-over = The game is over.
rejection-duplicate = That has been done already.
rejection-stale = The position has changed since this was sent.
rejection-time-expired = Time had already run out.
rejection-not-your-turn = It is not your turn.
rejection-nothing-to-premove = It is your turn, so there is nothing to premove.
rejection-unreadable-move = That is not a move. Write one like e4, Nf3 or e2e4.
rejection-ambiguous-move = That could mean { $moves }. Say which.
rejection-move-is-hidden = You cannot see your opponent's moves, so an answer has to be to any move.
rejection-empty-square = There is no piece on { $square }.
rejection-no-piece-on-square = You have no { piece } on { $square }.
rejection-no-piece = You have no { piece } that could make that move.
rejection-opponent-piece = The { piece } on { $square } is your opponent's.
rejection-own-piece-on-target = Your own { piece } is on { $square }.
rejection-unreachable-square = The { piece } cannot move to { $square }.
rejection-path-blocked = The { piece }'s way is blocked on { $square }.
rejection-king-still-in-check = Your king would still be in check.
rejection-king-in-check = That would put your king in check.
rejection-castling-right-lost = You can no longer castle { $wing ->
   *[king] kingside
    [queen] queenside
}: the king or the rook has left its square.
rejection-castling-blocked = You cannot castle while a piece is in the way.
rejection-castling-through-check = You cannot castle out of, through or into check.
rejection-no-castling = You have no castling in this variant.
rejection-en-passant-unavailable = The pawn on { $square } can be taken en passant only right after a double step.
rejection-promotion-required = Choose a { promotions } for the pawn on { $square }.
rejection-promotion-invalid = Only a pawn that reaches the last rank promotes, to a { promotions }.
rejection-capture-required = You can capture, so you must.
rejection-not-in-pocket = You have no { piece } in your pocket.
rejection-drop-on-piece = You can drop only on an empty square, and { $square } is taken.
rejection-pawn-drop-on-end-rank = A pawn cannot be dropped on the first or last rank.
rejection-own-king-explodes = That capture would blow up your own king.
rejection-check-forbidden = No move may give check in this variant.
rejection-draw-already-offered = Your draw offer still stands.
rejection-draw-offer-limit = { $limit ->
    [0] Draw offers are not allowed in this game.
    [one] You may offer a draw only once in a game.
   *[other] You may offer a draw only { $limit } times in a game.
}
rejection-draw-offer-too-soon = { $plies ->
    [one] You can offer a draw after the next move.
   *[other] You can offer a draw after { $plies } more moves, counting both sides.
}
rejection-no-draw-offer = Your opponent has not offered a draw.
rejection-no-claim = There is no draw to claim, by repetition or by the fifty-move rule.
rejection-take-back-not-allowed = This game has no take-backs.
rejection-nothing-to-take-back = You have no move to take back.
rejection-no-take-back-offer = Your opponent has not asked to take a move back.
rejection-take-back-offer-stands = Answer your opponent's request for a take-back first.
rejection-paused = The game is paused.
rejection-not-paused = The game is not paused.
rejection-abort-too-late = It is too late to abort the game.
rejection-berserk-unavailable = You cannot go berserk in this game now.

## Where a record and the rules disagree. $ending is how the rules end the game.

finding-played-after-end = Play went on after the rules had ended the game. { $ending }
finding-wrong-result = The rules give another result than the recorded one. { $ending }
finding-timeout-was-draw = The win on time should have been a draw. { $ending }

## Where a PGN is at fault. $fault is a sentence of the next group.

pgn-at-line = line { $line }: { $fault }
pgn-variation-cut = A variation is cut short on line { $line }: { $fault }
# It follows a fault that the piece letters of another language would mend.
pgn-reads-with = The game reads with { $setting } { $languages }.

## What is wrong with a PGN. $token is the text at fault, in quotes.

pgn-illegal-move = { $token } cannot be played. { $rejection }
pgn-unknown-token = { $token } is neither a move nor anything else that PGN has.
pgn-null-move = { $token } is a null move, which the main line may hold only at its end.
pgn-null-move-in-check = { $token } is a null move by a side that is in check.
pgn-late-start = { $token } begins a game that has no tags, so it should be move 1.
pgn-no-game = { $token } belongs to no game.
pgn-number-without-move = { $token } is a move number that no move follows.
pgn-wrong-side = { $token } is numbered as a move of { other-side }, but { side } is to move.
pgn-no-board = { $token } is a move of a bughouse match, so it needs a number with its board, such as 1A. or 1b.
pgn-one-board = { $token } is numbered with a board, but only bughouse has two boards.
pgn-letter-or-glyph = { $token } follows a letter that may be part of it or a glyph; join them, or write the glyph as a number such as $146.
pgn-after-result = { $token } follows the result; a remark belongs in braces.
pgn-unclosed-comment = { $token } opens a comment that is never closed.
pgn-runaway-comment = { $token } is a comment that runs over a move into the next comment, so a { "}" } is missing.
pgn-unclosed-variation = { $token } opens a variation that is never closed.
pgn-nothing-to-close = { $token } closes nothing.
pgn-too-deep = { $token } nests variations deeper than the limit of { $limit }.
pgn-nothing-to-replace = { $token } opens a variation with no move before it to replace.
pgn-too-many-nodes = { $token } passes the limit of { $limit } nodes in a game's tree.
pgn-malformed-tag = { $token } is not a tag pair such as [Event "Final"], on one line.
pgn-repeated-tag = { $token } repeats a tag with another value.
pgn-too-many-tags = { $token } passes the limit of { $limit } tags a game.
pgn-too-large = { $token } begins a game that is longer than the limit of { $size }.
pgn-too-many-moves = { $token } cannot be played: the game would pass the limit of { $limit } moves.
pgn-counter-too-high = { $token } cannot be played: a FEN counter would pass the limit of { $limit }.
pgn-unknown-variant = { $token } names a variant that is not played here.
pgn-unknown-rules = { $token } names a ruleset or a rule that is not known here.
pgn-bad-fen = { $token } is not a position: { $cause }.
pgn-no-fen = { $token } asks for a FEN tag, and there is none.
pgn-bad-result = { $token } is not a result: 1-0, 0-1, 1/2-1/2 or *.
pgn-two-results = { $token } differs from the Result tag.
pgn-bad-time = { $token } is not a time such as 1:30:00 or 0:00:02.5, of at most 10 years.
pgn-bad-clock-changes = { $token } does not list moves of the game with times, such as "12. 0:01:05, 20... 0:00:00".

## What is wrong with a FEN. Each message after the first is a $cause, and $text is in quotes.

fen-invalid = That is not a position: { $cause }.
fen-too-long = it is longer than the limit of { $limit } bytes, or { $epd-limit } as EPD
fen-blank = it is blank
fen-rank-count = the board has { $count ->
    [one] { $count } rank
   *[other] { $count } ranks
}, not 8
fen-rank-length = rank { $rank } of the board has { $count ->
    [one] { $count } square
   *[other] { $count } squares
}, not 8
fen-board-character = { $text } on the board is neither a piece nor a count of empty squares
fen-other-variant = it has another variant's extras (pockets, promotion marks or check counts)
fen-pocket-character = { $text } in a pocket is not a piece that can be dropped
fen-checks = the check counts { $text } are not like "2+3" (still needed) or "+1+0" (given), up to 3
fen-no-turn = it has no side to move; add "w" or "b" after the board
fen-turn = the side to move is { $text }, not "w" or "b"
fen-no-castling = it has no castling field, and castling might be possible; add one such as "KQkq" or "-"
fen-castling = the castling field { $text } is neither "-" nor letters such as "KQkq"
fen-chess960-rights = it has Chess960 castling rights, but the game does not have a Chess960 start
fen-en-passant = the en passant field { $text } is neither "-" nor a square on the third or sixth rank
fen-halfmove-clock = the halfmove clock { $text } is not a whole number from 0 to the limit of { $limit }
fen-move-number = the move number { $text } is not a whole number from 0 to the limit of { $limit }
fen-trailing = { $text } follows its last field
fen-kings = { $side ->
   *[white] white
    [black] black
} has { $count } kings, not one
fen-too-many-men = { $side ->
   *[white] white
    [black] black
} has { $count } men, more than { $limit }
fen-more-than-a-set = it has { $count } of { $letter }, and a set has { $limit }; mark a promoted piece with ~
fen-pawn-on-end-rank = a pawn stands on the first or last rank
fen-waiting-side-in-check = the side that is not to move is in check
fen-impossible-check = the check is impossible: no last move could have given it
fen-last-mover-gone = the side that moved last has no men
fen-no-horde = both sides have a king, but the horde has none
fen-unpromoted-pawn = a pawn of the horde stands on its last rank
fen-two-winners = both sides have given three checks
fen-pawn-in-race = it has pawns, and Racing Kings has none
fen-race-was-over = White has moved after Black's king had arrived
fen-hill-was-taken = the side to move has already won: its king is on the hill
