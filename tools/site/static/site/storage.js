// The games, as the bytes of the keeper's SQLite file, in IndexedDB. These names are a stored format.

const [DATABASE, SHELF, FILE, VERSION] = ["qwixx-tools", "files", "games.sqlite3", "version"];

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Runs `job` while no other command does, in this tab or in any other.
 * @template T
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export function alone(job) {
  // Only HTTPS has locks. Without them, `writeGames` still lets no tab overwrite another.
  const result = last.then(() =>
    navigator.locks ? navigator.locks.request(DATABASE, job) : job(),
  );
  last = result.catch(() => {});
  return result;
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Each has a connection of its own, as a browser may close one that is held.
 * @param {IDBTransactionMode} mode
 * @param {(shelf: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
async function transact(mode, use) {
  const database = await openDatabase();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(SHELF, mode, { durability: "strict" });
    const request = use(transaction.objectStore(SHELF));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** @returns {Promise<string>} Empty where nothing is stored yet. */
export const storedVersion = async () =>
  (await transact("readonly", (shelf) => shelf.get(VERSION))) ?? "";

/** @returns {Promise<Uint8Array>} */
export const readGames = () => transact("readonly", (shelf) => shelf.get(FILE));

/**
 * @param {Uint8Array} bytes
 * @param {string} before The version that they were made from. It fails if that is gone.
 * @returns {Promise<string>} Their version.
 */
export async function writeGames(bytes, before) {
  const version = crypto.getRandomValues(new Uint32Array(3)).join("-");
  await transact("readwrite", (shelf) => {
    const stored = shelf.get(VERSION);
    stored.onsuccess = () => {
      if ((stored.result ?? "") !== before) return shelf.transaction.abort();
      shelf.put(bytes, FILE);
      shelf.put(version, VERSION);
    };
    return stored;
  });
  return version;
}
