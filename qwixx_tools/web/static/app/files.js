/** @typedef {{name: string, blob: Blob}} NamedFile As a command gives it. */

const TIME_TO_SAVE = 60_000;

/** @param {NamedFile} file */
export function saveFile({ name, blob }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_SAVE);
}
