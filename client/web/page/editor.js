// A real text field at the top of the page, since a phone shows its keyboard only for one of those.
import { element } from "./dom.js";

export class Editor {
  constructor() {
    this.form = element("editor", HTMLFormElement);
    this.input = element("editor-input", HTMLInputElement);
    /** @type {"open" | "entered" | "dismissed"} */
    this.state = "dismissed";
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.state = "entered";
    };
    this.form.onkeydown = (event) => {
      if (event.key === "Escape") this.state = "dismissed";
    };
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {boolean} isSecret
   */
  open(label, text, isSecret) {
    element("editor-label", HTMLLabelElement).textContent = label;
    this.input.type = isSecret ? "password" : "text";
    this.input.value = text;
    this.state = "open";
    this.form.hidden = false;
    this.input.focus();
  }

  close() {
    this.input.blur();
    this.input.value = "";
    this.form.hidden = true;
    window.scrollTo(0, 0); // a phone may have scrolled to keep the field in view
  }
}
