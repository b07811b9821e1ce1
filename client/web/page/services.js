// What the game asks of the page, through imports.js; page.h describes each.
import qrcode from "qrcode-generator";
import { linkTo, rememberRoom } from "./address.js";
import { Editor } from "./editor.js";
import { measureText, renderText } from "./text.js";

/**
 * An http page has no navigator.clipboard, and this older way works on every page.
 * @param {string} text
 */
function copy(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position: fixed; opacity: 0";
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}

/** @param {string} url */
function share(url) {
  navigator.share?.({ url }).catch(() => {}); // the player has thought better of it
  return "share" in navigator;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function download(path, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {string} text
 * @returns {number[][]} Rows of modules: 1 for a dark one.
 */
function encodeQr(text) {
  const code = qrcode(0, "L");
  code.addData(text);
  code.make();
  const places = [...Array(code.getModuleCount()).keys()];
  return places.map((row) => places.map((column) => Number(code.isDark(row, column))));
}

/**
 * @param {URL} server
 * @param {import("./game.js").Game} game
 */
export function makeServices(server, game) {
  return {
    server,
    keyNumber: 1,
    newName: "",
    prefersTouch: matchMedia("(pointer: coarse)").matches,
    editor: new Editor(),
    copy,
    download,
    encodeQr,
    linkTo,
    measureText,
    rememberRoom,
    renderText,
    share,

    /** @param {boolean} isFullscreen */
    setFullscreen(isFullscreen) {
      const change = isFullscreen
        ? document.documentElement.requestFullscreen()
        : document.exitFullscreen();
      change.catch(() => game.noteFullscreen());
    },

    chooseReplay() {
      const picker = Object.assign(document.createElement("input"), { type: "file" });
      picker.onchange = () => game.openReplay(picker.files?.[0]);
      picker.click();
    },
  };
}
