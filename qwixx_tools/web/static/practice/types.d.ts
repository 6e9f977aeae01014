// A practice game as keeper/practice.py shows it.

import type { Die } from "../dice/dice.js";
import type { Result } from "../result/result.js";
import type { Way } from "../review/review.js";

export interface PracticeSeat {
  id: number;
  name: string;
  edition: string;
  lucky_numbers: number[];
  states: Record<string, string>;
  total: number;
  points: Record<string, number>;
  locked: string[];
  latest: string[];
}

export interface PracticeView {
  rolls: unknown[];
  taps: (string | null)[];
  seats: PracticeSeat[];
  has_coach: boolean;
  dice?: Die[];
  is_mine?: boolean;
  /** These four, while the game waits for a tap. */
  step?: "white" | "colored" | "rest";
  offered?: string[];
  prompt?: string;
  pass?: string | null;
  /** The box, where passing costs one. */
  penalty?: string | null;
  lesson?: [name: string, sentence: string] | null;
  hint?: Way;
  tutor?: { played: Way; best: Way };
  result?: Result & { winners: string[] };
}
