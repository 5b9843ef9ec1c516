# French, model-written. en.ftl explains the messages. The space before : and ; is a no-break one.

## Words that the sentences share

either = { $first } ou { $second }
side = { $side ->
   *[white] Blancs
    [black] Noirs
}
other-side = { $side ->
   *[white] Noirs
    [black] Blancs
}
piece = { $piece ->
    [pawn] pion
    [knight] cavalier
    [bishop] fou
    [rook] tour
    [queen] dame
    [king] roi
   *[any] pièce
}
the-piece = { $piece ->
    [rook] La { piece }
    [queen] La { piece }
   *[masculine] Le { piece }
}
no-piece = { $piece ->
    [rook] aucune { piece }
    [queen] aucune { piece }
    [any] aucune { piece }
   *[masculine] aucun { piece }
}
piece-blocked = { $piece ->
    [rook] bloquée
    [queen] bloquée
   *[masculine] bloqué
}
promotions = { $may-be-king ->
    [yes] un roi, une dame, une tour, un fou ou un cavalier
   *[no] une dame, une tour, un fou ou un cavalier
}
result = { $result ->
    [white] Les Blancs gagnent
    [black] Les Noirs gagnent
   *[draw] Partie nulle
    [aborted] Partie annulée
}

## A game that goes on

turn-to-move = Trait aux { side }.
turn-in-check = Les { side } sont en échec.

## How a game ended

ending-checkmate = { result } par échec et mat.
ending-resignation = { result } par abandon.
ending-timeout = { result } au temps.
ending-abandonment = { result } : l’adversaire a quitté la partie.
ending-stalemate = { result } par pat.
ending-agreement = { result } par accord mutuel.
ending-insufficient-material = { result } par manque de matériel.
ending-dead-position = { result } : aucun camp ne peut plus mater.
ending-fifty-moves = { result } par la règle des cinquante coups.
ending-seventy-five-moves = { result } par la règle des soixante-quinze coups.
ending-threefold-repetition = { result } par triple répétition.
ending-fivefold-repetition = { result } par quintuple répétition.
ending-timeout-vs-insufficient-material = { result } : le temps est écoulé, mais l’adversaire n’a aucun moyen de gagner.
ending-resignation-vs-insufficient-material = { result } : un joueur a abandonné, mais son adversaire n’a aucun moyen de gagner.
ending-abandonment-vs-insufficient-material = { result } : un joueur est parti, mais son adversaire n’a aucun moyen de gagner.
ending-no-show = { $side ->
    [white] { result } : les Blancs n’ont pas joué leur premier coup à temps.
    [black] { result } : les Noirs n’ont pas joué leur premier coup à temps.
   *[unknown] { result } : le premier coup n’a pas été joué à temps.
}
ending-declared = { result } sur décision de l’arbitre.
ending-king-exploded = { result } : le roi adverse a explosé.
ending-king-on-hill = { result } : leur roi a atteint la colline.
ending-third-check = { result } en donnant le troisième échec.
ending-race-finished = { $result ->
    [draw] { result } : les deux rois ont atteint la huitième rangée.
   *[win] { result } la course à la huitième rangée.
}
ending-no-pieces-left = { result } : un camp n’a plus de pièces.
ending-king-captured = { result } en prenant le roi.
ending-partner-board = { result } : le match s’est décidé sur l’autre échiquier.
ending-without-cause = { result }.
ending-tie-break = { $ending } La nulle compte comme une victoire des { side }.

## Why a move or an action is refused

rejection-game-over = La partie est terminée.
rejection-duplicate = Cela a déjà été fait.
rejection-stale = La position a changé depuis cet envoi.
rejection-time-expired = Le temps était déjà écoulé.
rejection-not-your-turn = Ce n’est pas à vous de jouer.
rejection-nothing-to-premove = C’est à vous de jouer, il n’y a donc pas de coup à anticiper.
rejection-unreadable-move = Ce n’est pas un coup. Écrivez-le sous la forme e4 ou g1f3.
rejection-ambiguous-move = Il peut s’agir de { $moves }. Précisez lequel.
rejection-move-is-hidden = Vous ne voyez pas les coups de votre adversaire : la réponse doit valoir pour n’importe quel coup.
rejection-empty-square = Il n’y a pas de pièce en { $square }.
rejection-no-piece-on-square = Vous n’avez pas de { piece } en { $square }.
rejection-no-piece = Vous n’avez { no-piece } qui puisse jouer ce coup.
rejection-opponent-piece = { the-piece } en { $square } appartient à votre adversaire.
rejection-own-piece-on-target = Votre propre { piece } occupe la case { $square }.
rejection-unreachable-square = { the-piece } ne peut pas aller en { $square }.
rejection-path-blocked = { the-piece } est { piece-blocked } par une pièce en { $square }.
rejection-king-still-in-check = Votre roi resterait en échec.
rejection-king-in-check = Ce coup mettrait votre roi en échec.
rejection-castling-right-lost = Vous ne pouvez plus faire le { $wing ->
   *[king] petit
    [queen] grand
} roque : le roi ou la tour a quitté sa case.
rejection-castling-blocked = Vous ne pouvez pas roquer tant qu’une pièce fait obstacle.
rejection-castling-through-check = Vous ne pouvez pas roquer si le roi est en échec, traverse une case attaquée ou se met en échec.
rejection-no-castling = Vous ne pouvez pas roquer dans cette variante.
rejection-en-passant-unavailable = Le pion en { $square } ne peut être pris en passant que juste après avoir avancé de deux cases.
rejection-promotion-required = Choisissez { promotions } pour la promotion en { $square }.
rejection-promotion-invalid = Seul un pion qui atteint la dernière rangée est promu, et il devient { promotions }.
rejection-capture-required = Vous pouvez prendre, et la prise est obligatoire.
rejection-not-in-pocket = Vous n’avez pas de { piece } en réserve.
rejection-drop-on-piece = Vous ne pouvez parachuter que sur une case vide, et { $square } est occupée.
rejection-pawn-drop-on-end-rank = Un pion ne peut être parachuté ni sur la première ni sur la dernière rangée.
rejection-own-king-explodes = Cette prise ferait exploser votre propre roi.
rejection-check-forbidden = Aucun coup ne peut donner échec dans cette variante.
rejection-draw-already-offered = Votre proposition de nulle tient toujours.
rejection-draw-offer-limit = { $limit ->
    [0] Les propositions de nulle sont interdites dans cette partie.
    [one] Vous ne pouvez proposer la nulle qu’une fois par partie.
   *[other] Vous ne pouvez proposer la nulle que { $limit } fois par partie.
}
rejection-draw-offer-too-soon = { $plies ->
    [one] Vous pourrez proposer la nulle après le prochain coup.
   *[other] Vous pourrez proposer la nulle dans { $plies } demi-coups.
}
rejection-no-draw-offer = Votre adversaire n’a pas proposé la nulle.
rejection-no-claim = Il n’y a pas de nulle à réclamer, ni par répétition ni par la règle des cinquante coups.
rejection-take-back-not-allowed = On ne peut pas reprendre un coup dans cette partie.
rejection-nothing-to-take-back = Vous n’avez aucun coup à reprendre.
rejection-no-take-back-offer = Votre adversaire n’a pas demandé à reprendre un coup.
rejection-take-back-offer-stands = Répondez d’abord à votre adversaire, qui demande à reprendre un coup.
rejection-paused = La partie est en pause.
rejection-not-paused = La partie n’est pas en pause.
rejection-abort-too-late = Il est trop tard pour annuler la partie.
rejection-berserk-unavailable = Vous ne pouvez pas passer en mode berserk maintenant dans cette partie.

## Where a record and the rules disagree

finding-played-after-end = Le jeu a continué alors que les règles avaient mis fin à la partie. { $ending }
finding-wrong-result = Les règles donnent un autre résultat que celui qui est noté. { $ending }
finding-timeout-was-draw = La victoire au temps aurait dû être une nulle. { $ending }

## Where a PGN is at fault

pgn-at-line = ligne { $line } : { $fault }
pgn-variation-cut = Une variante s’interrompt à la ligne { $line } : { $fault }
pgn-reads-with = La partie se lit avec { $setting } { $languages }.

## What is wrong with a PGN

pgn-illegal-move = { $token } ne peut pas être joué. { $rejection }
pgn-unknown-token = { $token } n’est ni un coup ni un autre élément du format PGN.
pgn-null-move = { $token } est un coup nul, que la ligne principale n’admet qu’à sa fin.
pgn-null-move-in-check = { $token } est un coup nul d’un camp qui est en échec.
pgn-late-start = { $token } commence une partie sans balises et devrait donc être le coup 1.
pgn-no-game = { $token } n’appartient à aucune partie.
pgn-number-without-move = { $token } est un numéro de coup qu’aucun coup ne suit.
pgn-wrong-side = { $token } est numéroté comme un coup des { other-side }, mais le trait est aux { side }.
pgn-no-board = { $token } est un coup d’une partie de blitz à quatre et doit donc porter un numéro avec son échiquier, comme 1A. ou 1b.
pgn-one-board = { $token } est numéroté avec un échiquier, mais seul le blitz à quatre en a deux.
pgn-letter-or-glyph = { $token } suit une lettre qui peut en faire partie ou être un symbole ; accolez-les, ou écrivez le symbole sous forme de nombre, comme $146.
pgn-after-result = { $token } suit le résultat ; une remarque se met entre accolades.
pgn-unclosed-comment = { $token } ouvre un commentaire qui n’est jamais fermé.
pgn-runaway-comment = { $token } est un commentaire qui englobe un coup et déborde sur le commentaire suivant ; il manque donc une { "}" }.
pgn-unclosed-variation = { $token } ouvre une variante qui n’est jamais fermée.
pgn-nothing-to-close = { $token } ne ferme rien.
pgn-too-deep = { $token } dépasse la limite de { $limit } variantes imbriquées.
pgn-nothing-to-replace = { $token } ouvre une variante sans coup précédent à remplacer.
pgn-too-many-nodes = { $token } dépasse la limite de { $limit } nœuds dans l’arbre d’une partie.
pgn-malformed-tag = { $token } n’est pas une balise comme [Event "Final"], sur une seule ligne.
pgn-repeated-tag = { $token } répète une balise avec une autre valeur.
pgn-too-many-tags = { $token } dépasse la limite de { $limit } balises par partie.
pgn-too-large = { $token } commence une partie qui dépasse la limite de { $size }.
pgn-too-many-moves = { $token } ne peut pas être joué : la partie dépasserait la limite de { $limit } coups.
pgn-counter-too-high = { $token } ne peut pas être joué : un compteur de la FEN dépasserait la limite de { $limit }.
pgn-unknown-variant = { $token } désigne une variante qui ne se joue pas ici.
pgn-unknown-rules = { $token } désigne un règlement ou une règle inconnus ici.
pgn-bad-fen = { $token } n’est pas une position valide : { $cause }.
pgn-no-fen = { $token } exige une balise FEN, qui est absente.
pgn-bad-result = { $token } n’est pas un résultat : 1-0, 0-1, 1/2-1/2 ou *.
pgn-two-results = { $token } diffère de la balise Result.
pgn-bad-time = { $token } n’est pas une durée comme 1:30:00 ou 0:00:02.5, de 10 ans au plus.
pgn-bad-clock-changes = { $token } n’est pas une liste de coups de la partie avec leurs temps, comme "12. 0:01:05, 20... 0:00:00".

## What is wrong with a FEN

fen-invalid = Cette position n’est pas valide : { $cause }.
fen-too-long = le texte dépasse la limite de { $limit } octets, ou de { $epd-limit } en EPD
fen-blank = le texte est vide
fen-rank-count = l’échiquier a { $count ->
    [one] { $count } rangée
   *[other] { $count } rangées
} au lieu de 8
fen-rank-length = la rangée { $rank } a { $count ->
    [one] { $count } case
   *[other] { $count } cases
} au lieu de 8
fen-board-character = { $text }, sur l’échiquier, n’est ni une pièce ni un nombre de cases vides
fen-other-variant = elle contient des données d’une autre variante (réserves, marques de promotion ou compte des échecs)
fen-pocket-character = { $text }, dans une réserve, n’est pas une pièce que l’on peut parachuter
fen-checks = le compte des échecs { $text } n’est pas de la forme "2+3" (restants) ou "+1+0" (donnés), jusqu’à 3
fen-no-turn = le trait n’est pas indiqué ; ajoutez "w" ou "b" après l’échiquier
fen-turn = le trait est { $text } au lieu de "w" ou "b"
fen-no-castling = le champ du roque manque, alors qu’un roque est peut-être possible ; ajoutez par exemple "KQkq" ou "-"
fen-castling = le champ du roque { $text } n’est ni "-" ni des lettres comme "KQkq"
fen-chess960-rights = elle a des droits de roque propres aux échecs 960, mais la partie n’a pas ce départ
fen-en-passant = le champ de prise en passant { $text } n’est ni "-" ni une case de la troisième ou de la sixième rangée
fen-halfmove-clock = le compteur de demi-coups { $text } n’est pas un entier de 0 à { $limit }
fen-move-number = le numéro de coup { $text } n’est pas un entier de 0 à { $limit }
fen-trailing = { $text } suit le dernier champ
fen-kings = les { side } ont { $count ->
    [one] { $count } roi
   *[other] { $count } rois
} au lieu d’un
fen-too-many-men = les { side } ont { $count } pièces, soit plus de { $limit }
fen-more-than-a-set = il y a { $count } pièces { $letter }, et un jeu en compte { $limit } ; marquez d’un ~ les pièces promues
fen-pawn-on-end-rank = un pion se trouve sur la première ou la dernière rangée
fen-waiting-side-in-check = le camp qui n’a pas le trait est en échec
fen-impossible-check = l’échec est impossible, car aucun coup n’a pu le donner
fen-last-mover-gone = le camp qui vient de jouer n’a aucune pièce
fen-no-horde = les deux camps ont un roi, alors que la horde n’en a pas
fen-unpromoted-pawn = un pion de la horde se trouve sur sa dernière rangée
fen-two-winners = les deux camps ont donné trois échecs
fen-pawn-in-race = elle contient des pions, et la course des rois n’en a pas
fen-race-was-over = les Blancs ont joué après l’arrivée du roi noir
fen-hill-was-taken = le camp au trait a déjà gagné, car son roi est sur la colline
