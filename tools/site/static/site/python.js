// Fetching and starting Pyodide, our package, and its parts.

import facts from "./facts.js";
import { startNetworks } from "./networks.js";

/** @typedef {(share: number | null) => void} OnProgress */

const LIBRARY = "/library";
const BLOCK = 512; // of a tar file

export class FetchFailed extends Error {}

/** @type {Map<string, Promise<void>>} */
const parts = new Map();

/** @param {string} path */
const address = (path) => new URL(`../../../${path}`, import.meta.url).href;

/**
 * @param {string} path
 * @param {(bytes: number) => void} [onBytes]
 */
async function fetched(path, onBytes) {
  try {
    const { ok, body } = await fetch(address(path));
    if (!ok || !body) throw new Error(path);
    const counter = new TransformStream({
      transform(chunk, controller) {
        onBytes?.(chunk.length);
        controller.enqueue(chunk);
      },
    });
    return await new Response(body.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new FetchFailed(String(cause));
  }
}

/**
 * Each one's Python, and then its scripts.
 * @param {string[]} names
 * @param {OnProgress} onProgress
 */
function fetchArchives(names, onProgress) {
  const archives = names.map((name) => facts.archives[name]);
  const total = archives.reduce((sum, { bytes }) => sum + bytes, 0);
  const paths = archives.flatMap(({ folder, scripts }) =>
    ["python", ...scripts].map((file) => `${folder}/${file}.bin`),
  );
  let done = 0;
  return paths.map(async (path) => {
    const packed = await fetched(path, (bytes) => {
      done += bytes;
      onProgress((0.9 * done) / total);
    });
    return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  });
}

/**
 * @param {any} pyodide
 * @param {Blob} archive
 */
async function untar(pyodide, archive) {
  const { FS } = pyodide;
  const bytes = new Uint8Array(await archive.arrayBuffer());
  const decoder = new TextDecoder();
  /**
   * @param {number} start
   * @param {number} length
   */
  const field = (start, length) =>
    decoder.decode(bytes.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; bytes[at]; ) {
    const path = [LIBRARY, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(at + 124, 12), 8);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

/** @param {OnProgress} onProgress */
export async function startPython(onProgress) {
  onProgress(0);
  try {
    const runtime = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"];
    // Pyodide would wait for ever for a file that does not come, so all are fetched first.
    const [standard, libraries, core] = await Promise.all([
      ...fetchArchives(["standard", "libraries", "core"], onProgress),
      ...runtime.map((name) => fetched(`${facts.runtime}/${name}`)),
    ]);
    const { loadPyodide } = await import(address(`${facts.runtime}/pyodide.mjs`));
    const stdLibURL = URL.createObjectURL(standard);
    const pyodide = await loadPyodide({
      indexURL: address(`${facts.runtime}/`),
      lockFileContents: { info: facts.lock, packages: {} },
      stdLibURL,
      env: { PYTHONPATH: LIBRARY, PYDANTIC_DISABLE_PLUGINS: "1" },
    });
    URL.revokeObjectURL(stdLibURL);
    await untar(pyodide, libraries);
    await untar(pyodide, core);
    const keeper = pyodide.pyimport("in_browser").BrowserKeeper(JSON.stringify(facts.modules));
    return { pyodide, keeper };
  } finally {
    onProgress(null);
  }
}

/**
 * @param {any} pyodide
 * @param {string} name
 * @param {OnProgress} onProgress
 */
export function loadPart(pyodide, name, onProgress) {
  async function load() {
    try {
      const [archive, ...blobs] = await Promise.all(fetchArchives([name], onProgress));
      const names = facts.archives[name].scripts;
      await runScripts(Object.fromEntries(names.map((script, index) => [script, blobs[index]])));
      await untar(pyodide, archive);
    } catch (problem) {
      parts.delete(name);
      throw problem;
    } finally {
      onProgress(null);
    }
  }
  if (!parts.has(name)) parts.set(name, load());
  return parts.get(name);
}

/**
 * Python finds what each exports as `js.NAME`.
 * @param {Record<string, Blob>} scripts
 */
async function runScripts({ onnx, onnx_wasm, ...commonJs }) {
  if (onnx) Object.assign(globalThis, { networks: await startNetworks(onnx, onnx_wasm) });
  for (const [name, script] of Object.entries(commonJs)) {
    const module = { exports: {} };
    new Function("module", "exports", await script.text()).call(globalThis, module, module.exports);
    Object.assign(globalThis, { [name]: await module.exports });
  }
}
