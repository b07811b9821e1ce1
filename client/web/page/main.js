// Loads the game and starts it. The download, the connection and the question for a name all go on
// at once.
import createModule from "carom-module";
import { Dialer } from "../../../proto/transport/browser/dialer.js";
import { PASSWORD_FILE, commandLine, joinsAtOnce, needsName, showsLandingPage } from "./address.js";
import { addProgress, askName, isUnsupported, showLoaded, showProblem, uncover } from "./cover.js";
import { element, setting, tabValue } from "./dom.js";
import { showLandingPage } from "./landing.js";
import { Game } from "./game.js";
import { PROFILE, Profile } from "./profile.js";
import { makeServices } from "./services.js";
import { claimKeyNumber } from "./tabs.js";
import { loadTypeface } from "./text.js";

const LOADING_MS = 10000;

/** A failure whose message is for the player. */
class Problem extends Error {}

/** @param {ReadableStream<Uint8Array> | null} body */
async function followProgress(body) {
  const reader = body?.getReader();
  for (let part; (part = (await reader?.read())?.value); ) addProgress(part.length);
}

async function downloadModule() {
  try {
    const response = await fetch(element("module", HTMLLinkElement).href);
    if (!response.ok) throw new TypeError(`status ${response.status}`);
    const [bytes] = await Promise.all([
      response.clone().arrayBuffer(),
      followProgress(response.body),
    ]);
    return bytes;
  } catch {
    throw new Problem("The game could not be downloaded. Check your network, and try again.");
  }
}

/**
 * After an upgrade the address still names the room, so a reload gets the seat back. It happens once
 * for each version, in case these files are a copy that is out of date.
 * @param {{version: string}} server
 */
function reloadIfOutdated({ version }) {
  if (version !== setting("carom-version") && tabValue("version") !== version) {
    if (tabValue("version", version) === version) location.reload();
  }
}

function prepareCanvas() {
  const canvas = element("canvas", HTMLCanvasElement);
  canvas.oncontextmenu = (event) => event.preventDefault(); // that button is a flipper
  canvas.addEventListener("webglcontextlost", () => location.reload());
  return canvas;
}

/**
 * @param {CaromModule} module
 * @param {string[]} complaints What the game has written to stderr.
 */
function callMain(module, complaints) {
  module.FS.writeFile(PASSWORD_FILE, tabValue("password"));
  const status = module.callMain(commandLine(PROFILE));
  const cause = complaints[0]?.replace(/^carom: (error: )?/, "").replace(/^--/, "");
  if (status === 2) throw new Problem(`This link is not right: ${cause}`.replace(/(?<!\?)$/, "."));
  if (status !== 0 && cause?.includes("window")) {
    throw new Problem("Carom needs WebGL, which this browser lacks or has turned off.");
  }
  if (status !== 0) throw new Problem(`Carom cannot start: ${cause}.`);
}

async function start() {
  const server = new URL(setting("carom-server"), location.href);
  if (showsLandingPage() && (await showLandingPage(server))) return;
  const game = new Game();
  const page = makeServices(server, game);
  const netDialer = new Dialer({
    server,
    onDescription: reloadIfOutdated,
    onMessage: () => game.updateIfHidden(),
  });
  if (joinsAtOnce()) netDialer.want(LOADING_MS);

  const profile = new Profile();
  const named = profile.load().then(async () => {
    if (needsName() && !profile.hasSettings()) page.newName = await askName();
  });
  const claimed = claimKeyNumber().then((number) => void (page.keyNumber = number));
  const typeface = loadTypeface();
  /** @type {string[]} */
  const complaints = [];
  const module = await createModule({
    canvas: prepareCanvas(),
    wasmBinary: await downloadModule(),
    netDialer,
    page,
    printErr(line) {
      if (!game.module) complaints.push(line);
      console.warn(line);
    },
  });
  showLoaded();
  await Promise.all([named, claimed, typeface]);

  profile.attach(module.FS, (problem) => game.showError(problem));
  callMain(module, complaints);
  uncover();
  game.run(module);
}

// A link that is opened in this tab changes only the fragment, and so would do nothing.
window.addEventListener("hashchange", () => location.reload());
// Going back to the landing page must not bring back a game whose connection has gone.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!isUnsupported()) {
  start().catch((error) => {
    showProblem(error instanceof Problem ? error.message : `Carom cannot start here: ${error}`);
  });
}
