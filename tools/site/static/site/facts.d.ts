// facts.js is written when the site is built. Its paths are from the top of the site.

declare const facts: {
  runtime: string;
  lock: object;
  archives: Record<string, { folder: string; scripts: string[]; bytes: number }>;
  /** The part that holds each of these modules. */
  modules: Record<string, string>;
  sheets: string;
  /** The size of each file that is fetched only when it is needed. */
  on_use: Record<string, number>;
};
export default facts;
