// The memory card's bytes in IndexedDB, where every tab of the site sees the same ones.

// Players' cards are already stored as RetroArch's files on Emscripten's IDBFS. That form is kept
// whole, so that an earlier page, which a browser may have cached, can use the card too.
const DATABASE = "/bestiary-saves";
const VERSION = 21;
const STORE = "FILE_DATA";
const FOLDER = `${DATABASE}/PCSX-ReARMed`;
const FILE = `${FOLDER}/bestiary.srm`;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("timestamp", "timestamp");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Reads the card and perhaps replaces it, with no other tab in between. Ends once that is on disk.
 *
 * @param {IDBTransactionMode} mode
 * @param {(stored: Uint8Array | undefined) => Uint8Array | undefined} replacement
 * @returns {Promise<Uint8Array | undefined>} The card that is stored afterwards.
 */
async function transact(mode, replacement) {
  // Opened each time, since clearing the site's data closes it.
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const request = store.get(FILE);
    transaction.onabort = () => reject(transaction.error);
    request.onsuccess = () => {
      const stored = request.result?.contents && new Uint8Array(request.result.contents);
      const contents = replacement(stored);
      if (contents) {
        const timestamp = new Date();
        store.put({ timestamp, mode: 0o40750 }, FOLDER);
        store.put({ timestamp, mode: 0o100666, contents }, FILE);
      }
      transaction.oncomplete = () => resolve(contents ?? stored);
    };
  }).finally(() => database.close());
}

export const read = () => transact("readonly", () => undefined);

/** @param {Parameters<typeof transact>[1]} replacement */
export const update = (replacement) => transact("readwrite", replacement);
