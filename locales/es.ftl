# Spanish, model-written. en.ftl explains the messages.

## Words that the sentences share

either = { $first } o { $second }
side = { $side ->
   *[white] las blancas
    [black] las negras
}
other-side = { $side ->
   *[white] las negras
    [black] las blancas
}
piece = { $piece ->
    [pawn] peón
    [knight] caballo
    [bishop] alfil
    [rook] torre
    [queen] dama
    [king] rey
   *[any] pieza
}
the-piece = { $piece ->
    [rook] La { piece }
    [queen] La { piece }
   *[masculine] El { piece }
}
no-piece = { $piece ->
    [rook] ninguna { piece }
    [queen] ninguna { piece }
    [any] ninguna { piece }
   *[masculine] ningún { piece }
}
promotions = { $may-be-king ->
    [yes] rey, dama, torre, alfil o caballo
   *[no] dama, torre, alfil o caballo
}
result = { $result ->
    [white] Ganan las blancas
    [black] Ganan las negras
   *[draw] Tablas
    [aborted] Partida anulada
}

## A game that goes on

turn-to-move = Juegan { side }.
turn-in-check = { $side ->
   *[white] Las blancas están en jaque.
    [black] Las negras están en jaque.
}

## How a game ended

ending-checkmate = { result } por jaque mate.
ending-resignation = { result } por abandono.
ending-timeout = { result } por tiempo.
ending-abandonment = { result }: el rival se fue de la partida.
ending-stalemate = { result } por ahogado.
ending-agreement = { result } de mutuo acuerdo.
ending-insufficient-material = { result } por material insuficiente.
ending-dead-position = { result }: ningún bando puede llegar a dar mate.
ending-fifty-moves = { result } por la regla de las cincuenta jugadas.
ending-seventy-five-moves = { result } por la regla de las setenta y cinco jugadas.
ending-threefold-repetition = { result } por triple repetición.
ending-fivefold-repetition = { result } por quíntuple repetición.
ending-timeout-vs-insufficient-material = { result }: se agotó el tiempo, pero el rival no tiene forma de ganar.
ending-resignation-vs-insufficient-material = { result }: un jugador se rindió, pero su rival no tiene forma de ganar.
ending-abandonment-vs-insufficient-material = { result }: un jugador se fue, pero su rival no tiene forma de ganar.
ending-no-show = { $side ->
    [white] { result }: las blancas no hicieron su primera jugada a tiempo.
    [black] { result }: las negras no hicieron su primera jugada a tiempo.
   *[unknown] { result }: la primera jugada no se hizo a tiempo.
}
ending-declared = { result } por decisión del árbitro.
ending-king-exploded = { result }: el rey rival ha explotado.
ending-king-on-hill = { result }: su rey ha llegado a la colina.
ending-third-check = { result } al dar el tercer jaque.
ending-race-finished = { $result ->
    [draw] { result }: los dos reyes han llegado a la octava fila.
   *[win] { result }: su rey ha llegado primero a la octava fila.
}
ending-no-pieces-left = { result }: un bando se ha quedado sin piezas.
ending-king-captured = { result } al capturar el rey.
ending-partner-board = { result }: el encuentro se decidió en el otro tablero.
ending-without-cause = { result }.
ending-tie-break = { $ending } Las tablas cuentan como victoria de { side }.

## Why a move or an action is refused

rejection-game-over = La partida ha terminado.
rejection-duplicate = Eso ya se ha hecho.
rejection-stale = La posición ha cambiado desde que se envió esto.
rejection-time-expired = El tiempo ya se había agotado.
rejection-not-your-turn = No es tu turno.
rejection-nothing-to-premove = Es tu turno, así que no hay jugada que anticipar.
rejection-unreadable-move = Eso no es una jugada. Escríbela como e4 o g1f3.
rejection-ambiguous-move = Puede ser { $moves }. Indica cuál.
rejection-move-is-hidden = No puedes ver las jugadas de tu rival, así que la respuesta debe valer para cualquier jugada.
rejection-empty-square = No hay ninguna pieza en { $square }.
rejection-no-piece-on-square = No tienes { no-piece } en { $square }.
rejection-no-piece = No tienes { no-piece } que pueda hacer esa jugada.
rejection-opponent-piece = { the-piece } de { $square } es de tu rival.
rejection-own-piece-on-target = Tu { piece } ya ocupa { $square }.
rejection-unreachable-square = { the-piece } no puede ir a { $square }.
rejection-path-blocked = { the-piece } tiene el paso bloqueado en { $square }.
rejection-king-still-in-check = Tu rey seguiría en jaque.
rejection-king-in-check = Tu rey quedaría en jaque.
rejection-castling-right-lost = Ya no puedes hacer el enroque { $wing ->
   *[king] corto
    [queen] largo
}: el rey o la torre ya se han movido.
rejection-castling-blocked = No puedes enrocar con una pieza en medio.
rejection-castling-through-check = No puedes enrocar si el rey está en jaque, cruza una casilla atacada o acaba en jaque.
rejection-no-castling = En esta variante no puedes enrocar.
rejection-en-passant-unavailable = El peón de { $square } solo se puede capturar al paso justo después de avanzar dos casillas.
rejection-promotion-required = Elige { promotions } para coronar el peón en { $square }.
rejection-promotion-invalid = Solo corona el peón que llega a la última fila, y se convierte en { promotions }.
rejection-capture-required = Puedes capturar, así que debes hacerlo.
rejection-not-in-pocket = No tienes { no-piece } en la reserva.
rejection-drop-on-piece = Solo puedes colocar una pieza en una casilla vacía, y { $square } está ocupada.
rejection-pawn-drop-on-end-rank = No se puede colocar un peón en la primera ni en la última fila.
rejection-own-king-explodes = Esa captura haría explotar a tu propio rey.
rejection-check-forbidden = En esta variante no se puede dar jaque.
rejection-draw-already-offered = Tu oferta de tablas sigue en pie.
rejection-draw-offer-limit = { $limit ->
    [0] En esta partida no se pueden ofrecer tablas.
    [one] Solo puedes ofrecer tablas una vez por partida.
   *[other] Solo puedes ofrecer tablas { $limit } veces por partida.
}
rejection-draw-offer-too-soon = { $plies ->
    [one] Podrás ofrecer tablas después de la próxima jugada.
   *[other] Podrás ofrecer tablas dentro de { $plies } jugadas, contando las de ambos bandos.
}
rejection-no-draw-offer = Tu rival no ha ofrecido tablas.
rejection-no-claim = No se pueden reclamar tablas, ni por repetición ni por la regla de las cincuenta jugadas.
rejection-take-back-not-allowed = En esta partida no se pueden deshacer jugadas.
rejection-nothing-to-take-back = No tienes ninguna jugada que deshacer.
rejection-no-take-back-offer = Tu rival no ha pedido deshacer una jugada.
rejection-take-back-offer-stands = Responde antes a tu rival, que ha pedido deshacer una jugada.
rejection-paused = La partida está en pausa.
rejection-not-paused = La partida no está en pausa.
rejection-abort-too-late = Ya es tarde para anular la partida.
rejection-berserk-unavailable = Ahora no puedes activar el modo berserk en esta partida.

## Where a record and the rules disagree

finding-played-after-end = Se siguió jugando cuando la partida ya había terminado según las reglas. { $ending }
finding-wrong-result = Las reglas dan un resultado distinto del anotado. { $ending }
finding-timeout-was-draw = La victoria por tiempo debió ser tablas. { $ending }

## Where a PGN is at fault

pgn-at-line = línea { $line }: { $fault }
pgn-variation-cut = Una variante se interrumpe en la línea { $line }: { $fault }
pgn-reads-with = La partida se puede leer con { $setting } { $languages }.

## What is wrong with a PGN

pgn-illegal-move = No se puede jugar { $token }. { $rejection }
pgn-unknown-token = { $token } no es una jugada ni ningún otro elemento de PGN.
pgn-null-move = { $token } es una jugada nula, que en la línea principal solo puede ir al final.
pgn-null-move-in-check = { $token } es una jugada nula de un bando que está en jaque.
pgn-late-start = { $token } inicia una partida sin etiquetas, así que debería ser la jugada 1.
pgn-no-game = { $token } no pertenece a ninguna partida.
pgn-number-without-move = { $token } es un número de jugada al que no sigue ninguna jugada.
pgn-wrong-side = { $token } lleva el número de una jugada de { other-side }, pero juegan { side }.
pgn-no-board = { $token } es una jugada de una partida de pasapiezas, así que necesita un número con su tablero, como 1A. o 1b.
pgn-one-board = { $token } lleva un tablero en su número, pero solo el pasapiezas tiene dos tableros.
pgn-letter-or-glyph = { $token } sigue a una letra que puede ser parte de la jugada o un símbolo; únelas o escribe el símbolo como número, por ejemplo $146.
pgn-after-result = { $token } va después del resultado; los comentarios se escriben entre llaves.
pgn-unclosed-comment = { $token } abre un comentario que no se cierra.
pgn-runaway-comment = { $token } es un comentario que abarca una jugada y llega al siguiente comentario, así que falta una { "}" }.
pgn-unclosed-variation = { $token } abre una variante que no se cierra.
pgn-nothing-to-close = { $token } no cierra nada.
pgn-too-deep = { $token } supera el límite de { $limit } variantes anidadas.
pgn-nothing-to-replace = { $token } abre una variante sin una jugada anterior a la que sustituir.
pgn-too-many-nodes = { $token } supera el límite de { $limit } nodos en el árbol de una partida.
pgn-malformed-tag = { $token } no es una etiqueta como [Event "Final"], en una sola línea.
pgn-repeated-tag = { $token } repite una etiqueta con otro valor.
pgn-too-many-tags = { $token } supera el límite de { $limit } etiquetas por partida.
pgn-too-large = { $token } inicia una partida que supera el límite de { $size }.
pgn-too-many-moves = No se puede jugar { $token }: la partida superaría el límite de { $limit } jugadas.
pgn-counter-too-high = No se puede jugar { $token }: un contador del FEN superaría el límite de { $limit }.
pgn-unknown-variant = { $token } indica una modalidad que aquí no se juega.
pgn-unknown-rules = { $token } indica un reglamento o una regla que aquí no se conoce.
pgn-bad-fen = { $token } no es una posición válida: { $cause }.
pgn-no-fen = { $token } exige una etiqueta FEN, y no la hay.
pgn-bad-result = { $token } no es un resultado: 1-0, 0-1, 1/2-1/2 o *.
pgn-two-results = { $token } no coincide con la etiqueta Result.
pgn-bad-time = { $token } no es un tiempo como 1:30:00 o 0:00:02.5, de 10 años como máximo.
pgn-bad-clock-changes = { $token } no es una lista de jugadas de la partida con sus tiempos, como "12. 0:01:05, 20... 0:00:00".

## What is wrong with a FEN

fen-invalid = La posición no es válida: { $cause }.
fen-too-long = supera el límite de { $limit } bytes, o de { $epd-limit } en EPD
fen-blank = está en blanco
fen-rank-count = el tablero tiene { $count ->
    [one] { $count } fila
   *[other] { $count } filas
} en vez de 8
fen-rank-length = la fila { $rank } tiene { $count ->
    [one] { $count } casilla
   *[other] { $count } casillas
} en vez de 8
fen-board-character = { $text }, en el tablero, no es una pieza ni un número de casillas vacías
fen-other-variant = tiene datos de otra variante (reservas, marcas de coronación o cuenta de jaques)
fen-pocket-character = { $text }, en una reserva, no es una pieza que se pueda colocar
fen-checks = la cuenta de jaques { $text } no es como "2+3" (los que faltan) ni como "+1+0" (los dados), hasta 3
fen-no-turn = no indica quién juega; añade "w" o "b" después del tablero
fen-turn = el turno es { $text } en vez de "w" o "b"
fen-no-castling = falta el campo de enroque, y quizá se pueda enrocar; añade uno como "KQkq" o "-"
fen-castling = el campo de enroque { $text } no es "-" ni letras como "KQkq"
fen-chess960-rights = tiene derechos de enroque de Ajedrez 960, pero la partida no tiene ese inicio
fen-en-passant = el campo de captura al paso { $text } no es "-" ni una casilla de la tercera o la sexta fila
fen-halfmove-clock = el contador de medias jugadas { $text } no es un número entero entre 0 y { $limit }
fen-move-number = el número de jugada { $text } no es un número entero entre 0 y { $limit }
fen-trailing = sobra { $text } después del último campo
fen-kings = { side } tienen { $count } reyes en vez de uno
fen-too-many-men = { side } tienen { $count } piezas, más de { $limit }
fen-more-than-a-set = hay { $count } piezas { $letter }, y un juego tiene { $limit }; marca con ~ las piezas coronadas
fen-pawn-on-end-rank = hay un peón en la primera o en la última fila
fen-waiting-side-in-check = el bando al que no le toca jugar está en jaque
fen-impossible-check = el jaque es imposible: ninguna jugada ha podido darlo
fen-last-mover-gone = el bando que acaba de jugar no tiene piezas
fen-no-horde = los dos bandos tienen rey, pero la horda no lleva
fen-unpromoted-pawn = hay un peón de la horda en su última fila
fen-two-winners = los dos bandos han dado tres jaques
fen-pawn-in-race = tiene peones, y en la carrera de reyes no los hay
fen-race-was-over = las blancas han jugado cuando el rey negro ya había llegado
fen-hill-was-taken = el bando al que le toca jugar ya ha ganado: su rey está en la colina
