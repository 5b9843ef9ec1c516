import type { GameStatus } from "@chess-arbiter/embedded";
import { button, find } from "./dom";

/** In the order in which FEN lists them. */
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
const PIECES: Record<string, [glyph: string, name: string]> = {
  k: ["♚", "king"],
  q: ["♛", "queen"],
  r: ["♜", "rook"],
  b: ["♝", "bishop"],
  n: ["♞", "knight"],
  // The second character keeps a phone from drawing an emoji.
  p: ["♟\ufe0e", "pawn"],
};

/** Returns the function that shows a status. A tap on a piece and then on a square is a move. */
export function createBoard(play: (move: string) => void): (status: GameStatus) => void {
  const cells = SQUARES.map((square) => button("", () => tap(square)));
  const promotion = find<HTMLDialogElement>("#promotion");
  let status: GameStatus;
  let selected: string | undefined;
  find("#board").append(...cells);

  const destinationsFrom = (square?: string) => status.destinations.find((it) => it.fromSquare === square);

  function tap(square: string): void {
    const from = destinationsFrom(selected);
    const isTarget = from?.toSquares.includes(square);
    if (!isTarget && (!from || destinationsFrom(square))) {
      selected = square !== selected && destinationsFrom(square) ? square : undefined;
      draw();
    } else if (isTarget && from?.promotes) {
      const move = selected + square;
      promotion.returnValue = "";
      promotion.onclose = () => promotion.returnValue && play(move + promotion.returnValue);
      promotion.showModal();
    } else {
      // If the move is illegal, the arbiter says why.
      play(selected + square);
    }
  }

  function draw(): void {
    const letters = status.fen.replace(/ .*|\//g, "").replace(/\d/g, (gap) => "-".repeat(Number(gap)));
    const targets = destinationsFrom(selected)?.toSquares ?? [];
    for (const [index, square] of SQUARES.entries()) {
      const [cell, letter] = [cells[index], letters[index]];
      const [glyph, name] = PIECES[letter.toLowerCase()] ?? [];
      const color = letter === letter.toLowerCase() ? "black" : "white";
      cell.textContent = glyph ?? "";
      cell.ariaLabel = name ? `${square}, ${color} ${name}` : square;
      cell.ariaPressed = String(square === selected);
      cell.className = name ? color : "empty";
      cell.classList.toggle("dark", (index + (index >> 3)) % 2 === 1);
      cell.classList.toggle("target", targets.includes(square));
      cell.classList.toggle("moved", status.lastMove.includes(square));
      cell.classList.toggle("checked", status.checkedSquare === square);
    }
  }

  return (next) => {
    status = next;
    selected = undefined;
    promotion.close("");
    draw();
  };
}
