// The board library ships no types.
declare module "cm-chessboard/*";
