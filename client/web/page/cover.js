// What covers the game until it runs: the progress, the question for a name, or what went wrong.
import { element } from "./dom.js";

const cover = element("cover", HTMLDivElement);
const status = element("status", HTMLParagraphElement);
const progress = element("progress", HTMLProgressElement);
const form = element("name", HTMLFormElement);

/** Whether support.js has turned this browser away. */
export const isUnsupported = () => status.className === "problem";

/** @param {number} bytes Of the game, that have just arrived. */
export function addProgress(bytes) {
  progress.value += bytes;
}

export function showLoaded() {
  progress.value = progress.max;
  status.textContent = "Pong and pinball, at any ping";
}

/** @returns {Promise<string>} */
export function askName() {
  const input = element("name-input", HTMLInputElement);
  form.hidden = false;
  input.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      form.hidden = true;
      resolve(input.value.trim() || input.placeholder);
    };
  });
}

export function uncover() {
  cover.hidden = true;
}

/** @param {string} sentence */
export function showProblem(sentence) {
  const retry = element("retry", HTMLButtonElement);
  retry.onclick = () => location.reload();
  status.className = "problem";
  status.textContent = sentence;
  form.hidden = true;
  retry.hidden = cover.hidden = false;
}
