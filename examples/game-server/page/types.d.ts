// SPDX-License-Identifier: Apache-2.0
// What the server sends, as far as the page reads it.

type Destinations = { fromSquare: string; toSquares: string[]; promotes: boolean };

/** A `GameStatus` as JSON. */
type Status = {
  result: string;
  message: string;
  fen: string;
  ply: number;
  turn: string;
  lastMove: string;
  checkedSquare: string;
  destinations: Destinations[];
  premoveDestinations: Destinations[];
  paused: boolean;
  clockRunning: boolean;
  flagIn?: string;
  drawOfferedBy: string;
  takeBackOfferedBy: string;
} & Record<`${Side}TimeLeft`, string> &
  Record<`${Side}${"Actions" | "Pocket"}`, string[]> &
  Record<`${Side}Checks`, number>;

type Side = "white" | "black";

/** A `View` as JSON. All but `lines` are filled only in the fog. */
type View = {
  lines: { moves: string[] }[];
  board?: string;
  visibleSquares?: string[];
  lastMove?: string;
  destinations?: Destinations[];
  premoveDestinations?: Destinations[];
};

type State = {
  status: Status;
  view: View | null;
  moves: string[];
  names: string[];
  wish: { variant?: string; chess960?: boolean };
  seat: string;
  age: number;
};

type Pulse = { heldFor: number; away: Record<string, number> };
type Command = { ply: number | null; move?: string; premove?: string; action?: string };
type Answer = { id?: string; error?: string; rejection?: { message: string } };
