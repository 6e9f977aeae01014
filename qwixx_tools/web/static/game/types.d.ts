// A game as keeper/views.py shows it, and as the parts of its screen share it.

import type { Die } from "../dice/dice.js";
import type { FindingView, Result } from "../result/result.js";
import type { LiveGame } from "./live_game.js";

/** The forced crosses of a sheet, now and after each cross that changes them. */
export interface Owing {
  /** Each as the boxes that it may go in. */
  owed: string[][];
  owing_after: Record<string, Owing>;
}

export interface Seat extends Owing {
  id: number;
  name: string;
  edition: string;
  mine: boolean;
  lucky_numbers: number[];
  cross_count: number;
  locked: string[];
  has_boxes?: boolean;
  counts?: number[] | null;
  /** Names another device's request for this seat, if the visitor may answer it. */
  claim: string;
  is_asked_for: boolean;
  /** Left out while totals are hidden. */
  total?: number;
  points?: Record<string, number>;
}

/** A seat whose sheet the visitor may see. */
export interface SeenSeat extends Seat {
  states: Record<string, string>;
  may_cross: string[];
  crosses: string[];
  just_closed: string[];
  mistakes: FindingView[];
  wrong: string[];
  void: string[];
}

export interface Evening {
  lines: { name: string; wins: number; total: number; totals: (number | null)[] }[];
  left_out: number;
}

export interface GameView {
  id: number;
  key: string;
  version: number;
  date: string;
  title: string;
  pad: string;
  rules: string;
  round: number;
  next: number | null;
  seats: (Seat | SeenSeat)[];
  set_aside: [id: number, name: string][];
  is_host: boolean;
  /** Like a seat's `claim`, for the hosting. */
  host_claim: string;
  is_asking_to_host: boolean;
  is_live: boolean;
  on_paper: boolean;
  can_end: boolean;
  ended: boolean;
  discarded: boolean;
  may_have_coach: boolean;
  has_coach: boolean;
  /** Null where the dice are real. */
  dice: { number: number; dice: Die[]; roller: string | null } | null;
  has_review: boolean;
  result: (Result & { winners: string[] }) | null;
  evening: Evening | null;
  /** Of the evening's games that have ended, the highest total first. */
  standing_results: { key: string; round: number; totals: [name: string, total: number][] }[];
}

export interface AtTable {
  game: LiveGame;
  view: GameView;
  /** The one whose sheet is shown. */
  seat: SeenSeat | undefined;
  choose(seat: Seat | undefined): void;
  isClosed: boolean;
  isMending: boolean;
  setMending(isMending: boolean): void;
}
