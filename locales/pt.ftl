# Portuguese, model-written, in Brazilian usage. en.ftl explains the messages.

## Words that the sentences share

either = { $first } ou { $second }
side = { $side ->
   *[white] brancas
    [black] pretas
}
other-side = { $side ->
   *[white] pretas
    [black] brancas
}
piece = { $piece ->
    [pawn] peão
    [knight] cavalo
    [bishop] bispo
    [rook] torre
    [queen] dama
    [king] rei
   *[any] peça
}
the-piece = { $piece ->
    [rook] A { piece }
    [queen] A { piece }
   *[masculine] O { piece }
}
your-piece = { $piece ->
    [rook] Sua própria { piece }
    [queen] Sua própria { piece }
   *[masculine] Seu próprio { piece }
}
no-piece = { $piece ->
    [rook] nenhuma { piece }
    [queen] nenhuma { piece }
    [any] nenhuma { piece }
   *[masculine] nenhum { piece }
}
promotions = { $may-be-king ->
    [yes] rei, dama, torre, bispo ou cavalo
   *[no] dama, torre, bispo ou cavalo
}
result = { $result ->
    [white] As brancas vencem
    [black] As pretas vencem
   *[draw] Empate
    [aborted] A partida foi cancelada
}

## A game that goes on

turn-to-move = As { side } jogam.
turn-in-check = As { side } estão em xeque.

## How a game ended

ending-checkmate = { result } por xeque-mate.
ending-resignation = { result } por desistência.
ending-timeout = { result } por tempo.
ending-abandonment = { result }: o adversário saiu da partida.
ending-stalemate = { result } por afogamento.
ending-agreement = { result } por comum acordo.
ending-insufficient-material = { result } por material insuficiente.
ending-dead-position = { result }: nenhum dos lados pode mais dar xeque-mate.
ending-fifty-moves = { result } pela regra dos cinquenta lances.
ending-seventy-five-moves = { result } pela regra dos setenta e cinco lances.
ending-threefold-repetition = { result } por tripla repetição.
ending-fivefold-repetition = { result } por quíntupla repetição.
ending-timeout-vs-insufficient-material = { result }: o tempo acabou, mas o adversário não tem como vencer.
ending-resignation-vs-insufficient-material = { result }: um jogador desistiu, mas o adversário não tem como vencer.
ending-abandonment-vs-insufficient-material = { result }: um jogador saiu, mas o adversário não tem como vencer.
ending-no-show = { $side ->
    [white] { result }: as brancas não fizeram o primeiro lance a tempo.
    [black] { result }: as pretas não fizeram o primeiro lance a tempo.
   *[unknown] { result }: o primeiro lance não foi feito a tempo.
}
ending-declared = { result } por decisão do árbitro.
ending-king-exploded = { result }: o rei adversário explodiu.
ending-king-on-hill = { result }: o rei chegou à colina.
ending-third-check = { result } com o terceiro xeque.
ending-race-finished = { $result ->
    [draw] { result }: os dois reis chegaram à oitava fileira.
   *[win] { result } a corrida até a oitava fileira.
}
ending-no-pieces-left = { result }: um dos lados ficou sem peças.
ending-king-captured = { result } pela captura do rei.
ending-partner-board = { result }: o confronto foi decidido no outro tabuleiro.
ending-without-cause = { result }.
ending-tie-break = { $ending } O empate conta como vitória das { side }.

## Why a move or an action is refused

rejection-game-over = A partida terminou.
rejection-duplicate = Isso já foi feito.
rejection-stale = A posição mudou desde que isso foi enviado.
rejection-time-expired = O tempo já tinha acabado.
rejection-not-your-turn = Não é a sua vez.
rejection-nothing-to-premove = É a sua vez, então não há pré-lance a fazer.
rejection-unreadable-move = Isso não é um lance. Escreva como e4 ou g1f3.
rejection-ambiguous-move = Pode ser { $moves }. Indique qual.
rejection-move-is-hidden = Você não vê os lances do adversário, por isso a resposta deve valer para qualquer lance.
rejection-empty-square = Não há nenhuma peça em { $square }.
rejection-no-piece-on-square = Você não tem { no-piece } em { $square }.
rejection-no-piece = Você não tem { no-piece } que possa fazer esse lance.
rejection-opponent-piece = { the-piece } em { $square } é do seu adversário.
rejection-own-piece-on-target = { your-piece } está em { $square }.
rejection-unreachable-square = { the-piece } não pode ir para { $square }.
rejection-path-blocked = { the-piece } tem o caminho bloqueado em { $square }.
rejection-king-still-in-check = Seu rei continuaria em xeque.
rejection-king-in-check = Seu rei ficaria em xeque.
rejection-castling-right-lost = Você não pode mais fazer o roque { $wing ->
   *[king] pequeno
    [queen] grande
}: o rei ou a torre já saiu da sua casa.
rejection-castling-blocked = Você não pode rocar com uma peça no caminho.
rejection-castling-through-check = Você não pode rocar se o rei está em xeque, passa por uma casa atacada ou termina em xeque.
rejection-no-castling = Você não pode rocar nesta variante.
rejection-en-passant-unavailable = O peão em { $square } só pode ser capturado en passant logo após avançar duas casas.
rejection-promotion-required = Escolha { promotions } para promover o peão em { $square }.
rejection-promotion-invalid = Só o peão que chega à última fileira é promovido, a { promotions }.
rejection-capture-required = Você pode capturar, e a captura é obrigatória.
rejection-not-in-pocket = Você não tem { no-piece } na reserva.
rejection-drop-on-piece = Você só pode colocar uma peça em uma casa vazia, e { $square } está ocupada.
rejection-pawn-drop-on-end-rank = Um peão não pode ser colocado na primeira nem na última fileira.
rejection-own-king-explodes = Essa captura explodiria o seu próprio rei.
rejection-check-forbidden = Nenhum lance pode dar xeque nesta variante.
rejection-draw-already-offered = Sua proposta de empate continua de pé.
rejection-draw-offer-limit = { $limit ->
    [0] Não é permitido propor empate nesta partida.
    [one] Você só pode propor empate uma vez por partida.
   *[other] Você só pode propor empate { $limit } vezes por partida.
}
rejection-draw-offer-too-soon = { $plies ->
    [one] Você poderá propor empate depois do próximo lance.
   *[other] Você poderá propor empate daqui a { $plies } lances, contando os dos dois lados.
}
rejection-no-draw-offer = Seu adversário não propôs empate.
rejection-no-claim = Não há empate a reivindicar, nem por repetição nem pela regra dos cinquenta lances.
rejection-take-back-not-allowed = Não é permitido voltar lances nesta partida.
rejection-nothing-to-take-back = Você não tem nenhum lance para voltar.
rejection-no-take-back-offer = Seu adversário não pediu para voltar um lance.
rejection-take-back-offer-stands = Responda primeiro ao pedido do seu adversário para voltar um lance.
rejection-paused = A partida está pausada.
rejection-not-paused = A partida não está pausada.
rejection-abort-too-late = É tarde demais para cancelar a partida.
rejection-berserk-unavailable = Você não pode ativar o modo berserk nesta partida agora.

## Where a record and the rules disagree

finding-played-after-end = O jogo continuou depois que as regras já tinham encerrado a partida. { $ending }
finding-wrong-result = As regras dão um resultado diferente do registrado. { $ending }
finding-timeout-was-draw = A vitória por tempo deveria ter sido um empate. { $ending }

## Where a PGN is at fault

pgn-at-line = linha { $line }: { $fault }
pgn-variation-cut = Uma variante é interrompida na linha { $line }: { $fault }
pgn-reads-with = A partida pode ser lida com { $setting } { $languages }.

## What is wrong with a PGN

pgn-illegal-move = { $token } não pode ser jogado. { $rejection }
pgn-unknown-token = { $token } não é um lance nem outro elemento de PGN.
pgn-null-move = { $token } é um lance nulo, que a linha principal só admite no final.
pgn-null-move-in-check = { $token } é um lance nulo de um lado que está em xeque.
pgn-late-start = { $token } inicia uma partida sem etiquetas, então deveria ser o lance 1.
pgn-no-game = { $token } não pertence a nenhuma partida.
pgn-number-without-move = { $token } é um número de lance sem nenhum lance depois.
pgn-wrong-side = { $token } está numerado como lance das { other-side }, mas a vez é das { side }.
pgn-no-board = { $token } é um lance de uma partida de bughouse, por isso precisa de um número com o seu tabuleiro, como 1A. ou 1b.
pgn-one-board = { $token } tem um tabuleiro no seu número, mas só o bughouse tem dois tabuleiros.
pgn-letter-or-glyph = { $token } vem depois de uma letra que pode ser parte do lance ou um símbolo; junte os dois ou escreva o símbolo como número, por exemplo $146.
pgn-after-result = { $token } vem depois do resultado; comentários ficam entre chaves.
pgn-unclosed-comment = { $token } abre um comentário que nunca é fechado.
pgn-runaway-comment = { $token } é um comentário que passa por um lance e chega ao comentário seguinte, então falta uma { "}" }.
pgn-unclosed-variation = { $token } abre uma variante que nunca é fechada.
pgn-nothing-to-close = { $token } não fecha nada.
pgn-too-deep = { $token } ultrapassa o limite de { $limit } variantes aninhadas.
pgn-nothing-to-replace = { $token } abre uma variante sem um lance anterior para substituir.
pgn-too-many-nodes = { $token } ultrapassa o limite de { $limit } nós na árvore de uma partida.
pgn-malformed-tag = { $token } não é uma etiqueta como [Event "Final"], em uma só linha.
pgn-repeated-tag = { $token } repete uma etiqueta com outro valor.
pgn-too-many-tags = { $token } ultrapassa o limite de { $limit } etiquetas por partida.
pgn-too-large = { $token } inicia uma partida que ultrapassa o limite de { $size }.
pgn-too-many-moves = { $token } não pode ser jogado: a partida ultrapassaria o limite de { $limit } lances.
pgn-counter-too-high = { $token } não pode ser jogado: um contador do FEN ultrapassaria o limite de { $limit }.
pgn-unknown-variant = { $token } indica uma modalidade que não é jogada aqui.
pgn-unknown-rules = { $token } indica um regulamento ou uma regra que não se conhece aqui.
pgn-bad-fen = { $token } não é uma posição válida: { $cause }.
pgn-no-fen = { $token } exige uma etiqueta FEN, e não há nenhuma.
pgn-bad-result = { $token } não é um resultado: 1-0, 0-1, 1/2-1/2 ou *.
pgn-two-results = { $token } difere da etiqueta Result.
pgn-bad-time = { $token } não é um tempo como 1:30:00 ou 0:00:02.5, de no máximo 10 anos.
pgn-bad-clock-changes = { $token } não é uma lista de lances da partida com seus tempos, como "12. 0:01:05, 20... 0:00:00".

## What is wrong with a FEN

fen-invalid = A posição não é válida: { $cause }.
fen-too-long = o texto ultrapassa o limite de { $limit } bytes, ou de { $epd-limit } em EPD
fen-blank = o texto está em branco
fen-rank-count = o tabuleiro tem { $count ->
    [1] { $count } fileira
   *[other] { $count } fileiras
} em vez de 8
fen-rank-length = a fileira { $rank } tem { $count ->
    [1] { $count } casa
   *[other] { $count } casas
} em vez de 8
fen-board-character = { $text }, no tabuleiro, não é uma peça nem um número de casas vazias
fen-other-variant = há dados de outra variante (reservas, marcas de promoção ou contagem de xeques)
fen-pocket-character = { $text }, em uma reserva, não é uma peça que possa ser colocada
fen-checks = a contagem de xeques { $text } não é como "2+3" (os que faltam) nem como "+1+0" (os dados), até 3
fen-no-turn = falta dizer de quem é a vez; acrescente "w" ou "b" depois do tabuleiro
fen-turn = o lado que joga é { $text }, e não "w" ou "b"
fen-no-castling = falta o campo do roque, e talvez seja possível rocar; acrescente um como "KQkq" ou "-"
fen-castling = o campo do roque { $text } não é "-" nem letras como "KQkq"
fen-chess960-rights = há direitos de roque do Xadrez 960, mas a partida não tem esse início
fen-en-passant = o campo de en passant { $text } não é "-" nem uma casa da terceira ou da sexta fileira
fen-halfmove-clock = o contador de meios-lances { $text } não é um número inteiro de 0 a { $limit }
fen-move-number = o número do lance { $text } não é um número inteiro de 0 a { $limit }
fen-trailing = { $text } sobra depois do último campo
fen-kings = as { side } têm { $count } reis em vez de um
fen-too-many-men = as { side } têm { $count } peças, mais de { $limit }
fen-more-than-a-set = há { $count } peças { $letter }, e um jogo tem { $limit }; marque com ~ as peças promovidas
fen-pawn-on-end-rank = há um peão na primeira ou na última fileira
fen-waiting-side-in-check = o lado que não tem a vez está em xeque
fen-impossible-check = o xeque é impossível, pois nenhum lance poderia tê-lo dado
fen-last-mover-gone = o lado que acabou de jogar não tem peças
fen-no-horde = os dois lados têm rei, mas a horda não pode ter
fen-unpromoted-pawn = há um peão da horda na sua última fileira
fen-two-winners = os dois lados deram três xeques
fen-pawn-in-race = há peões, e a corrida de reis não tem nenhum
fen-race-was-over = as brancas jogaram depois que o rei preto já tinha chegado
fen-hill-was-taken = o lado que tem a vez já venceu, pois seu rei está na colina
