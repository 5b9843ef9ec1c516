# German, model-written. en.ftl explains the messages.

## Words that the sentences share

either = { $first } oder { $second }
side = { $side ->
   *[white] Weiß
    [black] Schwarz
}
other-side = { $side ->
   *[white] Schwarz
    [black] Weiß
}
piece = { $piece ->
    [pawn] Bauer
    [knight] Springer
    [bishop] Läufer
    [rook] Turm
    [queen] Dame
    [king] König
   *[any] Figur
}
the-piece = { $piece ->
    [queen] Die { piece }
   *[masculine] Der { piece }
}
your-piece = { $piece ->
    [queen] deine eigene { piece }
   *[masculine] dein eigener { piece }
}
# In the accusative.
no-piece = { $piece ->
    [pawn] keinen Bauern
    [queen] keine { piece }
    [any] keine { piece }
   *[masculine] keinen { piece }
}
piece-which = { $piece ->
    [queen] die
    [any] die
   *[masculine] der
}
promotions = { $may-be-king ->
    [yes] König, Dame, Turm, Läufer oder Springer
   *[no] Dame, Turm, Läufer oder Springer
}
result = { $result ->
    [white] Weiß gewinnt
    [black] Schwarz gewinnt
   *[draw] Remis
    [aborted] Die Partie wurde abgebrochen
}

## A game that goes on

turn-to-move = { side } ist am Zug.
turn-in-check = { side } steht im Schach.

## How a game ended

ending-checkmate = { result } durch Schachmatt.
ending-resignation = { result } durch Aufgabe.
ending-timeout = { result } durch Zeitüberschreitung.
ending-abandonment = { result }: Der Gegner hat die Partie verlassen.
ending-stalemate = { result } durch Patt.
ending-agreement = { result } durch Einigung.
ending-insufficient-material = { result } wegen ungenügenden Materials.
ending-dead-position = { result }: Keine Seite kann mehr mattsetzen.
ending-fifty-moves = { result } nach der 50-Züge-Regel.
ending-seventy-five-moves = { result } nach der 75-Züge-Regel.
ending-threefold-repetition = { result } durch dreifache Stellungswiederholung.
ending-fivefold-repetition = { result } durch fünffache Stellungswiederholung.
ending-timeout-vs-insufficient-material = { result }: Die Zeit ist abgelaufen, aber der Gegner kann nicht mehr gewinnen.
ending-resignation-vs-insufficient-material = { result }: Eine Seite hat aufgegeben, aber die andere kann nicht mehr gewinnen.
ending-abandonment-vs-insufficient-material = { result }: Eine Seite hat die Partie verlassen, aber die andere kann nicht mehr gewinnen.
ending-no-show = { $side ->
    [white] { result }: Weiß hat den ersten Zug nicht rechtzeitig gemacht.
    [black] { result }: Schwarz hat den ersten Zug nicht rechtzeitig gemacht.
   *[unknown] { result }: Der erste Zug wurde nicht rechtzeitig gemacht.
}
ending-declared = { $result ->
    [aborted] Die Partie wurde vom Schiedsrichter abgebrochen.
   *[decided] { result } durch Entscheidung des Schiedsrichters.
}
ending-king-exploded = { result }: Der gegnerische König ist explodiert.
ending-king-on-hill = { result }: Der König hat den Hügel erreicht.
ending-third-check = { result } durch das dritte Schach.
ending-race-finished = { $result ->
    [draw] { result }: Beide Könige haben die achte Reihe erreicht.
   *[win] { result } das Rennen zur achten Reihe.
}
ending-no-pieces-left = { result }: Eine Seite hat keine Figuren mehr.
ending-king-captured = { result } durch Schlagen des Königs.
ending-partner-board = { result }: Die Entscheidung fiel am anderen Brett.
ending-without-cause = { result }.
ending-tie-break = { $ending } Ein Remis zählt als Sieg für { side }.

## Why a move or an action is refused

rejection-game-over = Die Partie ist beendet.
rejection-duplicate = Das wurde bereits ausgeführt.
rejection-stale = Die Stellung hat sich seit dem Absenden geändert.
rejection-time-expired = Die Zeit war bereits abgelaufen.
rejection-not-your-turn = Du bist nicht am Zug.
rejection-nothing-to-premove = Du bist am Zug, daher ist kein Vorauszug möglich.
rejection-unreadable-move = Das ist kein Zug. Schreibe ihn wie e4 oder g1f3.
rejection-ambiguous-move = Das kann { $moves } bedeuten. Gib an, welchen Zug du meinst.
rejection-move-is-hidden = Du siehst die Züge deines Gegners nicht, daher muss die Antwort für jeden Zug gelten.
rejection-empty-square = Auf { $square } steht keine Figur.
rejection-no-piece-on-square = Du hast { no-piece } auf { $square }.
rejection-no-piece = Du hast { no-piece }, { piece-which } so ziehen könnte.
rejection-opponent-piece = { the-piece } auf { $square } gehört deinem Gegner.
rejection-own-piece-on-target = Auf { $square } steht { your-piece }.
rejection-unreachable-square = { the-piece } kann nicht nach { $square } ziehen.
rejection-path-blocked = { the-piece } kommt nicht durch: Auf { $square } ist der Weg versperrt.
rejection-king-still-in-check = Dein König stünde weiterhin im Schach.
rejection-king-in-check = Dein König stünde danach im Schach.
rejection-castling-right-lost = Du kannst nicht mehr { $wing ->
   *[king] kurz
    [queen] lang
} rochieren: König oder Turm haben ihr Feld verlassen.
rejection-castling-blocked = Du kannst nicht rochieren, solange eine Figur im Weg steht.
rejection-castling-through-check = Du kannst nicht aus dem Schach, durch ein Schach oder ins Schach rochieren.
rejection-no-castling = In dieser Variante kannst du nicht rochieren.
rejection-en-passant-unavailable = Der Bauer auf { $square } kann nur direkt nach einem Doppelschritt en passant geschlagen werden.
rejection-promotion-required = Wähle { promotions } für die Umwandlung auf { $square }.
rejection-promotion-invalid = Nur ein Bauer, der die letzte Reihe erreicht, wird umgewandelt, und zwar in { promotions }.
rejection-capture-required = Du kannst schlagen, also musst du schlagen.
rejection-not-in-pocket = Du hast { no-piece } in der Reserve.
rejection-drop-on-piece = Du kannst nur auf einem freien Feld einsetzen, und { $square } ist besetzt.
rejection-pawn-drop-on-end-rank = Auf der ersten und der letzten Reihe darf kein Bauer eingesetzt werden.
rejection-own-king-explodes = Bei diesem Schlagzug würde dein eigener König explodieren.
rejection-check-forbidden = In dieser Variante darf kein Zug Schach bieten.
rejection-draw-already-offered = Dein Remisangebot gilt noch.
rejection-draw-offer-limit = { $limit ->
    [0] In dieser Partie sind Remisangebote nicht erlaubt.
    [one] Du darfst nur einmal pro Partie Remis anbieten.
   *[other] Du darfst nur { $limit }-mal pro Partie Remis anbieten.
}
rejection-draw-offer-too-soon = { $plies ->
    [one] Du kannst nach dem nächsten Zug Remis anbieten.
   *[other] Du kannst nach { $plies } weiteren Halbzügen Remis anbieten.
}
rejection-no-draw-offer = Dein Gegner hat kein Remis angeboten.
rejection-no-claim = Du kannst kein Remis beanspruchen, weder wegen Stellungswiederholung noch nach der 50-Züge-Regel.
rejection-take-back-not-allowed = In dieser Partie können keine Züge zurückgenommen werden.
rejection-nothing-to-take-back = Du hast keinen Zug, den du zurücknehmen könntest.
rejection-no-take-back-offer = Dein Gegner hat nicht um eine Zugrücknahme gebeten.
rejection-take-back-offer-stands = Beantworte zuerst die Bitte deines Gegners um Zugrücknahme.
rejection-paused = Die Partie ist unterbrochen.
rejection-not-paused = Die Partie ist nicht unterbrochen.
rejection-abort-too-late = Es ist zu spät, um die Partie abzubrechen.
rejection-berserk-unavailable = Der Berserk-Modus ist in dieser Partie jetzt nicht möglich.

## Where a record and the rules disagree

finding-played-after-end = Es wurde weitergespielt, obwohl die Partie nach den Regeln beendet war. { $ending }
finding-wrong-result = Die Regeln ergeben ein anderes Ergebnis als das notierte. { $ending }
finding-timeout-was-draw = Der Sieg auf Zeit hätte ein Remis sein müssen. { $ending }

## Where a PGN is at fault

pgn-at-line = Zeile { $line }: { $fault }
pgn-variation-cut = Eine Variante bricht in Zeile { $line } ab: { $fault }
pgn-reads-with = Die Partie lässt sich mit { $setting } { $languages } lesen.

## What is wrong with a PGN

pgn-illegal-move = { $token } kann nicht gespielt werden. { $rejection }
pgn-unknown-token = { $token } ist weder ein Zug noch ein anderer Bestandteil von PGN.
pgn-null-move = { $token } ist ein Nullzug, der in der Hauptvariante nur am Ende stehen darf.
pgn-null-move-in-check = { $token } ist ein Nullzug einer Seite, die im Schach steht.
pgn-late-start = { $token } beginnt eine Partie ohne Tags und müsste daher Zug 1 sein.
pgn-no-game = { $token } gehört zu keiner Partie.
pgn-number-without-move = { $token } ist eine Zugnummer, auf die kein Zug folgt.
pgn-wrong-side = { $token } ist als Zug von { other-side } nummeriert, aber { side } ist am Zug.
pgn-no-board = { $token } ist ein Zug einer Tandempartie und braucht daher eine Nummer mit seinem Brett, etwa 1A. oder 1b.
pgn-one-board = { $token } ist mit einem Brett nummeriert, aber nur Tandemschach hat zwei Bretter.
pgn-letter-or-glyph = { $token } folgt auf einen Buchstaben, der zum Zug gehören oder ein Kommentarzeichen sein kann; schreibe beides zusammen oder das Zeichen als Zahl wie $146.
pgn-after-result = { $token } steht nach dem Ergebnis; Anmerkungen gehören in geschweifte Klammern.
pgn-unclosed-comment = { $token } öffnet einen Kommentar, der nie geschlossen wird.
pgn-runaway-comment = { $token } ist ein Kommentar, der über einen Zug bis in den nächsten Kommentar reicht; es fehlt also eine { "}" }.
pgn-unclosed-variation = { $token } öffnet eine Variante, die nie geschlossen wird.
pgn-nothing-to-close = { $token } schließt nichts.
pgn-too-deep = { $token } überschreitet die Grenze von { $limit } verschachtelten Varianten.
pgn-nothing-to-replace = { $token } öffnet eine Variante, vor der kein Zug steht, den sie ersetzen könnte.
pgn-too-many-nodes = { $token } überschreitet die Grenze von { $limit } Knoten im Baum einer Partie.
pgn-malformed-tag = { $token } ist kein einzeiliges Tag wie [Event "Final"].
pgn-repeated-tag = { $token } wiederholt ein Tag mit einem anderen Wert.
pgn-too-many-tags = { $token } überschreitet die Grenze von { $limit } Tags pro Partie.
pgn-too-large = { $token } beginnt eine Partie, die die Grenze von { $size } überschreitet.
pgn-too-many-moves = { $token } kann nicht gespielt werden: Die Partie würde die Grenze von { $limit } Zügen überschreiten.
pgn-counter-too-high = { $token } kann nicht gespielt werden: Ein FEN-Zähler würde die Grenze von { $limit } überschreiten.
pgn-unknown-variant = { $token } nennt eine Schachvariante, die hier nicht gespielt wird.
pgn-unknown-rules = { $token } nennt ein unbekanntes Regelwerk oder eine unbekannte Regel.
pgn-bad-fen = { $token } ist keine gültige Stellung: { $cause }.
pgn-no-fen = { $token } verlangt ein FEN-Tag, aber es gibt keines.
pgn-bad-result = { $token } ist kein Ergebnis: 1-0, 0-1, 1/2-1/2 oder *.
pgn-two-results = { $token } weicht vom Result-Tag ab.
pgn-bad-time = { $token } ist keine Zeitangabe wie 1:30:00 oder 0:00:02.5 von höchstens 10 Jahren.
pgn-bad-clock-changes = { $token } ist keine Liste von Zügen der Partie mit Zeiten wie "12. 0:01:05, 20... 0:00:00".

## What is wrong with a FEN

fen-invalid = Das ist keine gültige Stellung: { $cause }.
fen-too-long = Der Text überschreitet die Grenze von { $limit } Bytes, als EPD von { $epd-limit }
fen-blank = Der Text ist leer
fen-rank-count = Das Brett hat { $count ->
    [one] { $count } Reihe
   *[other] { $count } Reihen
} statt 8
fen-rank-length = Reihe { $rank } hat { $count ->
    [one] { $count } Feld
   *[other] { $count } Felder
} statt 8
fen-board-character = { $text } auf dem Brett ist weder eine Figur noch eine Anzahl leerer Felder
fen-other-variant = Sie enthält Angaben einer anderen Variante (Reserven, Umwandlungszeichen oder Schachzähler)
fen-pocket-character = { $text } in einer Reserve ist keine Figur, die eingesetzt werden kann
fen-checks = Der Schachzähler { $text } hat nicht die Form "2+3" (noch nötig) oder "+1+0" (gegeben), bis höchstens 3
fen-no-turn = Es fehlt, wer am Zug ist; ergänze "w" oder "b" nach dem Brett
fen-turn = Als Seite am Zug steht { $text } statt "w" oder "b"
fen-no-castling = Die Rochaderechte fehlen, obwohl eine Rochade möglich sein könnte; ergänze etwa "KQkq" oder "-"
fen-castling = Die Rochaderechte { $text } sind weder "-" noch Buchstaben wie "KQkq"
fen-chess960-rights = Sie hat Rochaderechte aus Chess960, aber die Partie hat keine Chess960-Startstellung
fen-en-passant = Die En-passant-Angabe { $text } ist weder "-" noch ein Feld der dritten oder sechsten Reihe
fen-halfmove-clock = Der Halbzugzähler { $text } ist keine ganze Zahl von 0 bis { $limit }
fen-move-number = Die Zugnummer { $text } ist keine ganze Zahl von 0 bis { $limit }
fen-trailing = Nach der letzten Angabe folgt noch { $text }
fen-kings = { side } hat { $count } Könige statt einem
fen-too-many-men = { side } hat { $count } Figuren, mehr als { $limit }
fen-more-than-a-set = { $letter } kommt { $count }-mal vor, in einem Figurensatz nur { $limit }-mal; markiere umgewandelte Figuren mit ~
fen-pawn-on-end-rank = Ein Bauer steht auf der ersten oder letzten Reihe
fen-waiting-side-in-check = Die Seite, die nicht am Zug ist, steht im Schach
fen-impossible-check = Das Schach ist unmöglich, denn kein Zug kann es gegeben haben
fen-last-mover-gone = Die Seite, die zuletzt gezogen hat, hat keine Figuren
fen-no-horde = Beide Seiten haben einen König, aber die Horde darf keinen haben
fen-unpromoted-pawn = Ein Bauer der Horde steht auf seiner letzten Reihe
fen-two-winners = Beide Seiten haben dreimal Schach gegeben
fen-pawn-in-race = Sie enthält Bauern, und im Königsrennen gibt es keine
fen-race-was-over = Weiß hat gezogen, nachdem der schwarze König im Ziel war
fen-hill-was-taken = Die Seite am Zug hat schon gewonnen, denn ihr König steht auf dem Hügel
