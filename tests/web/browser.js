// The page in a real browser, worked with real key, mouse and touch events.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const puppeteer = require("puppeteer-core");
const { BUILD, sleep, waitFor } = require("./programs.js");

const IS_FIREFOX = process.env.CAROM_BROWSER === "firefox";

// With no GPU a large window has few frames, which would test the machine and not the game.
const SMALL_WINDOW = { width: 640, height: 540 };
const PHONE = { width: 390, height: 844, isMobile: true, hasTouch: true };
const PHONE_ON_ITS_SIDE = { ...PHONE, width: 844, height: 390, isLandscape: true };

const CHROMIUM_FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-component-update",
  "--no-proxy-server",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

/** A tab, and what the game's input log says that it shows. */
class Tab {
  constructor(page) {
    this.page = page;
    this.errors = [];
    this.forget();
    page.on("console", (message) => this.hear(message.text()));
    page.on("pageerror", (error) => this.errors.push(error));
  }

  forget() {
    this.latest = {}; // the words of the last line of each kind
    this.ticks = 0;
    this.touches = []; // the seat of each hit
    this.summary = undefined;
    this.screen = "";
    this.widgets = [];
  }

  hear(line) {
    const [kind, ...words] = line.split(" ");
    this.latest[kind] = words;
    this.ticks += kind === "tick";
    if (kind === "touch") this.touches.push(Number(words[0]));
    if (line.startsWith("{")) this.summary = JSON.parse(line);
    if (kind === "screen") {
      const [name, ...widgets] = line.slice(kind.length + 1).split("\t");
      this.screen = name;
      this.widgets = widgets.map((widget) => {
        const [, x, y, ...label] = widget.split(" ");
        return { x: Number(x), y: Number(y), label: label.join(" ") };
      });
    }
  }

  async go(link, parameters = "") {
    const address = new URL(link);
    address.search = `${parameters}&input-log${address.search.replace("?", "&")}`;
    this.forget();
    await this.page.goto(address.href, { waitUntil: "domcontentloaded" });
    return this;
  }

  async reload() {
    this.forget();
    await this.page.reload({ waitUntil: "domcontentloaded" });
  }

  /** If it gives up, it says what the tab shows. */
  waitFor(condition, what, patienceS) {
    return waitFor(condition, what, patienceS).catch((error) => {
      throw new Error(`${error.message}, on ${this.screen}: ${this.labels()} ${this.errors}`);
    });
  }

  waitForScreen(name, patienceS) {
    return this.waitFor(() => this.screen === name, `the screen ${name}`, patienceS);
  }

  async waitForTicks(count) {
    const end = this.ticks + count;
    await this.waitFor(() => this.ticks >= end, `${count} ticks`, 30 + count / 30);
  }

  address() {
    return this.page.evaluate("location.href");
  }

  labels() {
    return this.widgets.map((widget) => widget.label);
  }

  widget(start) {
    const find = () => this.widgets.find((widget) => widget.label.startsWith(start));
    return this.waitFor(find, `the widget "${start}"`);
  }

  /** Taps it on a phone, and otherwise clicks it. */
  async press(label) {
    const { x, y } = await this.widget(label);
    await (this.page.viewport().hasTouch
      ? this.page.touchscreen.tap(x, y)
      : this.page.mouse.click(x, y));
  }

  /** Presses each, and waits for that to have had its effect before the next. */
  async follow(...labels) {
    for (const label of labels) {
      await this.widget(label);
      const before = String([this.screen, this.labels()]);
      await this.press(label);
      await this.waitFor(
        () => String([this.screen, this.labels()]) !== before,
        `"${label}" to act`,
      );
    }
  }

  /** Leaves the match by its menu, and returns the JSON that the page logs. */
  async leave() {
    await this.follow("Menu", "Leave");
    return waitFor(() => this.summary, "the summary");
  }

  /** The words on the page's cover, once they tell of a problem. */
  async problem() {
    const status = await this.page.waitForSelector("#status.problem");
    return status.evaluate((element) => element.textContent);
  }

  async screenshot(name) {
    const folder = path.join(BUILD, "screenshots");
    fs.mkdirSync(folder, { recursive: true });
    await sleep(200);
    await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
  }
}

/** A browser with an empty profile. `open` makes a tab that has gone to a link. */
async function launch(scene, ...flags) {
  const program = IS_FIREFOX ? "firefox-esr" : "chromium";
  const browser = await puppeteer.launch({
    browser: IS_FIREFOX ? "firefox" : "chrome",
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: IS_FIREFOX ? [] : [...CHROMIUM_FLAGS, ...flags],
    // As for a player, a hidden tab's timers are slowed down.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-renderer-backgrounding",
    ],
    extraPrefsFirefox: { "webgl.force-enabled": true },
    acceptInsecureCerts: true,
    headless: !process.env.DISPLAY,
    env: { ...scene.environment, DISPLAY: process.env.DISPLAY, XAUTHORITY: process.env.XAUTHORITY },
  });
  scene.cleanUps.push(() => browser.close());
  async function newTab(viewport = SMALL_WINDOW) {
    const tab = new Tab(await browser.newPage());
    await tab.page.setViewport(viewport);
    return tab;
  }
  const open = async (link, parameters, viewport) => (await newTab(viewport)).go(link, parameters);
  return { browser, newTab, open };
}

module.exports = { IS_FIREFOX, PHONE, PHONE_ON_ITS_SIDE, SMALL_WINDOW, launch };
