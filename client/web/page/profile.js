// Keeps the game's profile in the browser. The game reads and writes a folder in memory; each file
// that it finishes or deletes does the same in IndexedDB, and in the folders of the other open tabs.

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
    /** @type {(name: string, bytes?: Uint8Array) => void} With no bytes, the file is gone. */
    this.receive = (name, bytes) =>
      void (bytes ? this.waiting.set(name, bytes) : this.waiting.delete(name));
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
    const { rename, unlink } = files;
    this.receive = (name, bytes) => {
      const path = `${PROFILE}/${name}`;
      if (bytes) {
        files.mkdirTree(path.replace(/\/[^/]*$/, ""));
        files.writeFile(path, bytes);
      } else if (files.analyzePath(path).exists) {
        unlink(path);
      }
    };
    this.waiting.forEach((bytes, name) => this.receive(name, bytes));
    this.waiting.clear();

    /** @type {(path: string, bytes?: Uint8Array) => void} */
    const follow = (path, bytes) => {
      if (!path.startsWith(`${PROFILE}/`)) return;
      this.keep(path.slice(PROFILE.length + 1), bytes).catch(() =>
        complain("this browser has no room for Carom's files, or forbids them, so none is kept"),
      );
    };
    // The game writes every file under another name first, so a rename is what finishes one.
    files.rename = (from, to) => {
      rename(from, to);
      follow(to, files.readFile(to));
      follow(from);
    };
    files.unlink = (path) => {
      unlink(path);
      follow(path);
    };
  }

  /**
   * @private
   * @param {string} name
   * @param {Uint8Array} [bytes] None to delete the file.
   */
  async keep(name, bytes) {
    this.tabs.postMessage({ name, bytes });
    if (!this.database) throw new Error("there is no storage");
    const transaction = this.database.transaction(DATABASE.store, "readwrite");
    const store = transaction.objectStore(DATABASE.store);
    if (bytes) store.put(bytes, name);
    else store.delete(name);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
  }
}
