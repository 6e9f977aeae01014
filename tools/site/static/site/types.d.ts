export interface Reply {
  // biome-ignore lint/suspicious/noExplicitAny: each command has its own answer
  data?: any;
  refusal?: { code: string; message?: string };
  delay?: string;
}

export interface Sending {
  lang: string;
  signal: AbortSignal;
  upload?: Blob;
}

/** From the page to the worker. */
export interface Call {
  id: number;
  command: string;
  body: string;
  lang: string;
  upload?: Blob;
}

/** From the worker to the page. `trouble` names a phrase of the section "site". */
export interface News {
  id?: number;
  reply?: Reply;
  trouble?: string;
  /** Of what is being fetched, from 0 to 1. Null once nothing is. */
  progress?: number | null;
  /** How many finished games the store has. */
  games?: number;
  isChanged?: boolean;
}

declare global {
  const SITE: { version: string; always: string[]; onUse: string[] };
}
