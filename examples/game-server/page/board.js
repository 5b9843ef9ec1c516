// SPDX-License-Identifier: Apache-2.0
// The board and the pockets: draws them, and turns what the player does there into moves and premoves.

import { Chessboard, INPUT_EVENT_TYPE } from "cm-chessboard/src/Chessboard.js";
import { Markers } from "cm-chessboard/src/extensions/markers/Markers.js";
import { button, element, fill, letterOf, notify, PREMOVE_DROPPED, pieceButton } from "./dom.js";
import { isOver, isPlaying, premoveOf, sideOf } from "./state.js";

const SQUARES = [..."abcdefgh"].flatMap((file) => [..."12345678"].map((rank) => file + rank));
const PROMOTIONS = ["PIECE_QUEEN", "PIECE_ROOK", "PIECE_BISHOP", "PIECE_KNIGHT"];
const MARKERS = Object.fromEntries(
  ["fog", "last", "check", "premove"].map((name) => [name, { class: `marker-${name}`, slice: "markerSquare" }]),
);

/** The squares of a move in UCI. A drop has one. @param {string} [move] */
const squaresOf = (move) => move?.match(/[a-h][1-8]/g) ?? [];

export class Board {
  #widget = new Chessboard(element("board"), {
    assetsUrl: "/board/assets/",
    style: { animationDuration: 150 },
    extensions: [{ class: Markers }],
  });
  #link;
  #state;
  /** The square, or the pocket's piece such as "N@", that the player has picked up. */
  #held = "";
  /**
   * Premoves that wait for the answer to the move before them, which says where the pieces can go.
   * @type {{ from: string, to: string, ply: number }[]}
   */
  #early = [];

  /** @param {import("./site.js").Link} link @param {State} state */
  constructor(link, state) {
    this.#link = link;
    this.#state = state;
    // It ends both a tap on a square and a drag from the pocket.
    addEventListener("pointerup", ({ clientX, clientY }) => {
      const square = document.elementFromPoint(clientX, clientY)?.getAttribute("data-square");
      if (square && this.#held.endsWith("@")) this.#try(this.#held, square);
    });
    // Else the browser follows a tap with a click, which picks up the piece that has just moved.
    element("board").addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /** @param {State} state */
  draw(state) {
    this.#state = state;
    const [widget, side] = [this.#widget, sideOf(state.seat)];
    if (widget.getOrientation() !== side[0]) widget.setOrientation(side[0]);
    if (isPlaying(state)) {
      if (!widget.isMoveInputEnabled()) widget.enableMoveInput(this.#onInput.bind(this), side[0]);
    } else {
      widget.cancelMoveInput();
      widget.disableMoveInput();
      this.#held = "";
      this.#early = [];
      element("promotion").hidden = true;
    }
    // The widget does not know the "~" that marks a promoted piece in crazyhouse.
    const position = (state.status.fen || state.view?.board || "8/8/8/8/8/8/8/8").replaceAll("~", "");
    // A move that is on its way stays where the player put it.
    if (!this.#sentMove) {
      widget.setPosition(position, Boolean(state.status.fen));
      this.#playEarlyPremove();
    }
    this.#drawHints();
  }

  /** The legal move that is on its way. */
  get #sentMove() {
    const { ply } = this.#state.status;
    const moves = this.#link.unanswered.map((it) => (it.ply === ply ? it.move : undefined));
    return isOver(this.#state) ? undefined : moves.find((it) => it && this.#isOffered(it.slice(0, 2), it.slice(2, 4)));
  }

  get #isMyTurn() {
    return this.#state.status.turn === this.#state.seat;
  }

  /** @param {string} from */
  #destinations(from) {
    const { status, view } = this.#state;
    const source = status.fen ? status : view;
    const all = this.#isMyTurn ? source?.destinations : source?.premoveDestinations;
    return all?.find(({ fromSquare }) => fromSquare === from);
  }

  /** @param {string} from @param {string} to */
  #isOffered(from, to) {
    return Boolean(this.#destinations(from)?.toSquares.includes(to));
  }

  /** @param {string} square */
  #hasOwnPiece(square) {
    return this.#widget.getPiece(square)?.[0] === sideOf(this.#state.seat)[0];
  }

  #drawHints() {
    const { status, view, seat } = this.#state;
    const premove = this.#link.unanswered.findLast((it) => "premove" in it)?.premove ?? premoveOf(this.#state);
    const early = this.#early.at(-1);
    const marked = {
      fog: status.fen ? [] : SQUARES.filter((square) => !view?.visibleSquares?.includes(square)),
      last: squaresOf(this.#sentMove || status.lastMove || view?.lastMove),
      check: squaresOf(status.checkedSquare),
      premove: squaresOf(early ? early.from + early.to : premove),
    };
    // Else each marker redraws them all. Adding the legal moves ends the batch.
    this.#widget.getExtension(Markers).batchUpdate = true;
    this.#widget.removeMarkers();
    for (const [name, squares] of Object.entries(marked)) {
      for (const square of squares) this.#widget.addMarker(MARKERS[name], square);
    }
    const targets = this.#sentMove ? [] : (this.#destinations(this.#held)?.toSquares ?? []);
    this.#widget.addLegalMovesMarkers(targets.map((to) => ({ to })));
    this.#drawPocket("bottom-pocket", sideOf(seat), isPlaying(this.#state));
    this.#drawPocket("top-pocket", sideOf(seat) === "white" ? "black" : "white", false);
  }

  /** @param {string} id @param {Side} side @param {boolean} isUsable */
  #drawPocket(id, side, isUsable) {
    const pocket = this.#state.status[`${side}Pocket`];
    const buttons = [...new Set(pocket)].map((piece) => {
      const from = `${letterOf(piece).toUpperCase()}@`;
      const choice = pieceButton(side, piece, () => {});
      choice.dataset.count = String(pocket.filter((each) => each === piece).length);
      return Object.assign(choice, {
        disabled: !isUsable,
        ariaPressed: String(isUsable && this.#held === from),
        onpointerdown: () => {
          const wasHeld = this.#held === from;
          this.#widget.cancelMoveInput();
          this.#hold(isUsable && !wasHeld ? from : "");
        },
      });
    });
    fill(id, buttons);
  }

  /** @param {string} from */
  #hold(from) {
    this.#held = from;
    this.#drawHints();
  }

  /** @param {{ type: string, squareFrom: string, squareTo: string }} input */
  #onInput(input) {
    switch (input.type) {
      case INPUT_EVENT_TYPE.moveInputStarted:
        element("promotion").hidden = true;
        this.#hold(input.squareFrom);
        return true;
      case INPUT_EVENT_TYPE.validateMoveInput:
        this.#try(input.squareFrom, input.squareTo);
        // After a yes, the widget would ignore the player until it had drawn the move.
        return false;
      case INPUT_EVENT_TYPE.moveInputCanceled:
        return this.#hold("");
    }
  }

  /** @param {string} from @param {string} to */
  #try(from, to) {
    const isOntoOwnPiece = this.#hasOwnPiece(to);
    if (this.#sentMove) {
      this.#early.push({ from, to, ply: this.#state.status.ply });
    } else if (this.#isOffered(from, to)) {
      this.#play(from, to);
      // After castling onto the rook, the widget would pick that up.
      if (isOntoOwnPiece) queueMicrotask(() => this.#widget.cancelMoveInput());
    } else if (!isOntoOwnPiece) {
      // The arbiter says why a move is illegal.
      if (this.#isMyTurn) this.#send(from + to);
      else notify("That piece could not go there on your next move.");
    }
    this.#hold("");
  }

  /** Plays the last one that is offered, as each would have replaced the one before it. */
  #playEarlyPremove() {
    // Else the move before it was refused or taken back, which the page says.
    const tries = this.#early.splice(0).filter(({ ply }) => [ply + 1, ply + 2].includes(this.#state.status.ply));
    const premove = tries.findLast(({ from, to }) => this.#isOffered(from, to));
    const last = tries.at(-1);
    // A tap on another of the player's pieces that is no premove only picks that piece up.
    if (last && last !== premove && (this.#isMyTurn || !this.#hasOwnPiece(last.to))) notify(PREMOVE_DROPPED);
    if (!premove) return;
    if (this.#held === premove.to) this.#widget.cancelMoveInput();
    // The choice of a piece would open under the player's next tap.
    if (this.#held && this.#destinations(premove.from)?.promotes) notify(PREMOVE_DROPPED);
    else this.#play(premove.from, premove.to);
  }

  /** Plays a move or a premove that is offered. @param {string} from @param {string} to */
  #play(from, to, promotion = "") {
    if (!promotion && this.#destinations(from)?.promotes) return this.#askForPromotion(from, to);
    this.#send(from + to + promotion);
    if (!this.#isMyTurn || this.#hasOwnPiece(to)) return;
    const isDrop = from.endsWith("@");
    if (!isDrop) this.#widget.movePiece(from, to);
    const newPiece = isDrop ? from[0].toLowerCase() : promotion;
    if (newPiece) this.#widget.setPiece(to, sideOf(this.#state.seat)[0] + newPiece);
  }

  /** @param {string} from @param {string} to */
  #askForPromotion(from, to) {
    const card = element("promotion");
    const choose = (/** @type {string} */ piece) => {
      card.hidden = true;
      if (piece) this.#play(from, to, letterOf(piece));
      this.#drawHints();
    };
    const pieces = this.#state.wish.variant === "VARIANT_ANTICHESS" ? [...PROMOTIONS, "PIECE_KING"] : PROMOTIONS;
    const choices = pieces.map((piece) => pieceButton(sideOf(this.#state.seat), piece, () => choose(piece)));
    card.replaceChildren(
      ...choices,
      button("Cancel", () => choose("")),
    );
    card.hidden = false;
  }

  /** @param {string} move */
  #send(move) {
    const { ply } = this.#state.status;
    this.#link.send(this.#isMyTurn ? { move, ply } : { premove: move, ply });
  }
}
