// The page's address: what it asks the game to do, and the links to rooms.
import { tabValue } from "./dom.js";

/** @typedef {{code: string, fingerprint: string}} Room */

// These parameters are carom's flags of the same names. Chat programs add others, which are ignored.
const TEXTS = ["name", "mode", "table", "bot", "room", "seconds", "link", "replay"];
const FLAGS = ["autoplay", "spectate", "json"];

export const PASSWORD_FILE = "/tmp/password";

const parameters = () => new URLSearchParams(location.search);

/** Whether the address asks for something of the server. Without that, the game opens on its title. */
export function joinsAtOnce() {
  const given = parameters();
  const hasChoice = [...TEXTS, ...FLAGS].some((name) => given.has(name));
  const asksToPlay = location.href.includes("#") || (hasChoice && !given.has("menu"));
  return asksToPlay && !given.has("offline");
}

/** A bare address shows the server's landing page, and not the game. */
export const showsLandingPage = () =>
  !joinsAtOnce() && !["offline", "menu"].some((name) => parameters().has(name));

export const needsName = () =>
  !["name", "autoplay", "replay"].some((name) => parameters().has(name));

/** @param {string} profile The folder for the player's files. */
export function commandLine(profile) {
  const given = parameters();
  const words = [`--profile=${profile}`];
  for (const name of TEXTS) {
    if (given.get(name)) words.push(`--${name}=${given.get(name)}`);
  }
  for (const name of FLAGS) {
    if (given.has(name)) words.push(`--${name}=${given.get(name) || "true"}`);
  }
  if (given.has("input-log")) words.push("--input-log=/dev/stdout");
  if (tabValue("password")) words.push(`--password-file=${PASSWORD_FILE}`);
  // The game takes only the fragment from this. It learns the server's name from the page.
  if (joinsAtOnce()) words.push(`http://server/${location.hash}`);
  return words;
}

/**
 * This page's address with another fragment, and one more parameter.
 * @param {string} fragment
 * @param {Record<string, string>} [added]
 */
export function addressWith(fragment, added = {}) {
  const query = new URLSearchParams({ ...Object.fromEntries(parameters()), ...added }).toString();
  return `${location.pathname}${query && "?"}${query.replace(/=(&|$)/g, "$1")}${fragment}`;
}

/** @param {Room} room */
export function linkTo(room) {
  const udp = parameters().get("udp"); // for native programs, if the page is behind a proxy
  const query = udp ? `?udp=${udp}` : "";
  return `${location.origin}${location.pathname}${query}#${room.code}/${room.fingerprint}`;
}

/**
 * Makes a reload go back to the room, or with an empty code to the landing page.
 * @param {Room} room
 * @param {boolean} isWatching
 * @param {string} password
 */
export function rememberRoom(room, isWatching, password) {
  const address = new URL(location.href);
  for (const name of room.code
    ? ["room", "spectate", "offline", "menu", "replay"]
    : [...TEXTS, ...FLAGS]) {
    address.searchParams.delete(name);
  }
  if (isWatching) address.searchParams.set("spectate", "");
  address.hash = room.code ? `${room.code}/${room.fingerprint}` : "";
  history.replaceState(null, "", address);
  tabValue("password", password);
}
