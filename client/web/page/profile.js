// Keeps the game's profile in the browser. The game reads and writes a folder in memory; each file
// that it finishes goes to IndexedDB, and to the folders of the other open tabs.

export const PROFILE = "/profile";

// Version 1: the store "files" maps a path in the profile to that file's bytes.
const DATABASE = { name: "carom", version: 1, store: "files" };

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Profile {
  constructor() {
    /** @type {IDBDatabase | undefined} Missing where the browser forbids storage. */
    this.database = undefined;
    /** @type {Map<string, Uint8Array>} The files, until they have a folder to go to. */
    this.waiting = new Map();
    /** @type {(name: string, bytes: Uint8Array) => void} */
    this.receive = (name, bytes) => void this.waiting.set(name, bytes);
    this.tabs = new BroadcastChannel("carom-profile");
    this.tabs.onmessage = ({ data }) => this.receive(data.name, data.bytes);
  }

  async load() {
    try {
      const opening = indexedDB.open(DATABASE.name, DATABASE.version);
      opening.onupgradeneeded = () => opening.result.createObjectStore(DATABASE.store);
      const database = await resultOf(opening);
      const store = database.transaction(DATABASE.store).objectStore(DATABASE.store);
      const [names, contents] = await Promise.all([
        resultOf(store.getAllKeys()),
        resultOf(store.getAll()),
      ]);
      names.forEach((name, index) => this.receive(String(name), contents[index]));
      this.database = database;
    } catch (error) {
      console.warn("The browser's storage cannot be read:", error);
    }
  }

  hasSettings() {
    return this.waiting.has("settings.ini");
  }

  /**
   * @param {MemoryFiles} files The game's.
   * @param {(problem: string) => void} complain
   */
  attach(files, complain) {
    this.receive = (name, bytes) => {
      files.mkdirTree(`${PROFILE}/${name}`.replace(/\/[^/]*$/, ""));
      files.writeFile(`${PROFILE}/${name}`, bytes);
    };
    this.waiting.forEach((bytes, name) => this.receive(name, bytes));
    this.waiting.clear();

    // The game writes every file under another name first, so a rename is what finishes one.
    const rename = files.rename;
    files.rename = (from, to) => {
      rename(from, to);
      this.keep(to.slice(PROFILE.length + 1), files.readFile(to)).catch(() =>
        complain("this browser has no room for Carom's files, or forbids them, so none is kept"),
      );
    };
  }

  /**
   * @private
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  async keep(name, bytes) {
    this.tabs.postMessage({ name, bytes });
    if (!this.database) throw new Error("there is no storage");
    const transaction = this.database.transaction(DATABASE.store, "readwrite");
    transaction.objectStore(DATABASE.store).put(bytes, name);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
  }
}
