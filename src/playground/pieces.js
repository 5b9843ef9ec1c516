// Pieces as FEN names them, and their pictures.

/** @typedef {"K" | "Q" | "R" | "B" | "N" | "P" | "k" | "q" | "r" | "b" | "n" | "p"} Piece */

const SVG = "http://www.w3.org/2000/svg";

/** Every square, in the order in which FEN lists them. */
export const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/**
 * @param {string} fen As the server writes it.
 * @returns {Map<string, Piece>} By square.
 */
export function piecesOf(fen) {
  const cells = fen.replace(/ .*|\//g, "").replace(/\d/g, (gap) => "-".repeat(Number(gap)));
  const pieces = new Map();
  for (const [index, square] of SQUARES.entries()) {
    if (cells[index] !== "-") pieces.set(square, cells[index]);
  }
  return pieces;
}

/** @param {Piece} piece */
export const colorOf = (piece) => (piece === piece.toUpperCase() ? "COLOR_WHITE" : "COLOR_BLACK");

/** @param {Piece} piece */
export function pieceImage(piece) {
  const image = document.createElementNS(SVG, "svg");
  image.classList.add("piece", colorOf(piece) === "COLOR_WHITE" ? "white" : "black");
  image.ariaHidden = "true";
  const use = image.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `playground/pieces.svg#${piece.toLowerCase()}`);
  return image;
}
