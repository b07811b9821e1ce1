// What Emscripten, the bundler and the server provide, as far as the page uses it.

interface MemoryFiles {
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, contents: Uint8Array | string): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

interface ModuleSettings {
  canvas: HTMLCanvasElement;
  wasmBinary: ArrayBuffer;
  netDialer: import("../../proto/transport/browser/dialer.js").Dialer;
  page: ReturnType<typeof import("./page/services.js").makeServices>;
  printErr(line: string): void;
}

interface CaromModule {
  FS: MemoryFiles;
  SDL2?: { audioContext?: AudioContext };
  callMain(words: string[]): number;
  ccall(name: string, result: null, types: "string"[], values: string[]): void;
  _web_update(): number;
  _web_draw(): void;
  _web_note_fullscreen(isFullscreen: number): void;
}

declare module "carom-module" {
  export default function createModule(settings: ModuleSettings): Promise<CaromModule>;
}

declare module "qrcode-generator" {
  export default function qrcode(
    version: number,
    correction: "L",
  ): {
    addData(text: string): void;
    make(): void;
    getModuleCount(): number;
    isDark(row: number, column: number): boolean;
  };
}

// The server's /info.json.
interface ListedRoom {
  code: string;
  mode: string;
  table: string;
  players: (string | null)[];
  scores: number[];
  spectators: number;
}

interface ListedMatch {
  mode: string;
  table: string;
  outcome: string;
  finished_at: number;
  replay: string | null;
  seats: { name: string | null; score: number }[];
}

interface ServerInfo {
  name: string;
  motd: string;
  key: string;
  access: "open" | "password" | "allow_list";
  players: number;
  draining: boolean;
  quick_match: boolean;
  rooms?: ListedRoom[];
  matches?: ListedMatch[];
  ratings?: { subject: string; rows: { name: string; rating: number; matches: number }[] }[];
  high_scores?: {
    subject: string;
    rows: { name: string; score: number; replay: string | null }[];
  }[];
}

// What the two imports.js see, once Emscripten has merged them into its own script.
declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare const Module: ModuleSettings;
declare const FS: MemoryFiles;
declare const HEAPU8: Uint8Array;
declare function UTF8ToString(text: number): string;
declare function stringToUTF8(text: string, out: number, size: number): void;
declare const netPipes: {
  lastHandle: number;
  byHandle: Record<number, import("../../proto/transport/browser/pipes.js").Pipe>;
};
