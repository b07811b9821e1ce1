// The running game: its main loop, and the browser's events that SDL does not pass on.
import { showProblem } from "./cover.js";

// Between frames an online game is updated this often, so that a slow display delays no input.
const UPDATE_MS = 4;
const HIDDEN_UPDATE_MS = 100;
const MAX_REPLAY_BYTES = 256 * 1024 * 1024;

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  const isShortcut = event.ctrlKey || event.metaKey;
  const isModifier = event.key === "Control" || event.key === "Meta";
  return (
    event.target instanceof HTMLInputElement ||
    event.target instanceof HTMLButtonElement ||
    ["F5", "F11", "F12"].includes(event.key) ||
    (isShortcut &&
      !isModifier &&
      event.type === "keydown" &&
      /^([cfltvrw0+=-]|Tab)$/i.test(event.key))
  );
}

export class Game {
  constructor() {
    /** @type {CaromModule | undefined} Set while the game runs. */
    this.module = undefined;
    this.isUrgent = false;
    this.updatedMs = 0;
  }

  /**
   * @private
   * @param {(module: CaromModule) => void} action
   */
  call(action) {
    try {
      if (this.module) action(this.module);
    } catch (error) {
      this.module = undefined;
      showProblem(`Carom has stopped on a fault of its own: ${error}`);
      throw error;
    }
  }

  update() {
    this.updatedMs = performance.now();
    this.call((module) => void (this.isUrgent = module._web_update() !== 0));
  }

  /** A hidden page's timers hardly run, but its messages still come. */
  updateIfHidden() {
    if (document.hidden && performance.now() - this.updatedMs >= HIDDEN_UPDATE_MS) this.update();
  }

  noteFullscreen() {
    this.call((module) => module._web_note_fullscreen(document.fullscreenElement ? 1 : 0));
  }

  /** @param {string} phrase */
  showError(phrase) {
    this.call((module) => module.ccall("web_show_error", null, ["string"], [phrase]));
  }

  /** @param {File | undefined} file */
  async openReplay(file) {
    if (!file) return;
    const contents = file.size <= MAX_REPLAY_BYTES && (await file.arrayBuffer().catch(() => false));
    if (!(contents instanceof ArrayBuffer)) {
      this.showError(`${file.name} cannot be read, or is too large for a replay`);
      return;
    }
    this.call((module) => {
      const name = file.name.slice(-60);
      module.FS.writeFile(name, new Uint8Array(contents));
      module.ccall("web_open_replay", null, ["string"], [name]);
      module.FS.unlink(name);
    });
  }

  /** @param {CaromModule} module Its main has returned. */
  run(module) {
    this.module = module;
    const frame = () => {
      this.update();
      this.call(() => module._web_draw());
      if (this.module) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    window.setInterval(() => (this.isUrgent || document.hidden) && this.update(), UPDATE_MS);
    this.listen();
    // SDL learns only of changes, and a tab can be opened or reloaded in the background.
    if (document.hidden) document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    this.update();
  }

  /** @private */
  listen() {
    // SDL has queued these by now. The keyboard, the clipboard and the full screen can be asked for
    // only while the event is being handled, so the game must see it at once.
    for (const type of ["mousedown", "touchend", "keydown", "visibilitychange"]) {
      window.addEventListener(type, () => this.update());
    }
    // SDL listens on the window, and would take every key for itself.
    for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
      document.addEventListener(type, (event) => isForBrowser(event) && event.stopPropagation());
    }
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").slice(0, 2048) ?? "";
      if (event.target instanceof HTMLInputElement) return;
      this.call((module) => module.ccall("web_paste", null, ["string"], [text]));
    });
    document.addEventListener("fullscreenchange", () => this.noteFullscreen());
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      this.openReplay(event.dataTransfer?.files[0]);
    });
    // SDL wakes the sound at a touch's start, which a phone does not count as the player's consent.
    document.addEventListener("touchend", () => this.module?.SDL2?.audioContext?.resume());
  }
}
