// The page's address: what it asks the game to do, and the links to rooms.
import { tabValue } from "./dom.js";

/** @typedef {{code: string, fingerprint: string}} Room */

// These parameters are carom's flags of the same names. Chat programs add others, which are ignored.
const TEXTS = ["name", "mode", "table", "bot", "room", "seconds", "link"];
const FLAGS = ["autoplay", "spectate", "json"];

export const PASSWORD_FILE = "/tmp/password";

const parameters = () => new URLSearchParams(location.search);

/** A bare address opens the title, and any other goes straight to the server. */
export function joinsAtOnce() {
  const given = parameters();
  const asksToPlay =
    location.href.includes("#") || [...TEXTS, ...FLAGS].some((name) => given.has(name));
  return asksToPlay && !given.has("offline");
}

export const needsName = () => !parameters().has("name") && !parameters().has("autoplay");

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

/** @param {Room} room */
export function linkTo(room) {
  const udp = parameters().get("udp"); // for native programs, if the page is behind a proxy
  const query = udp ? `?udp=${udp}` : "";
  return `${location.origin}${location.pathname}${query}#${room.code}/${room.fingerprint}`;
}

/**
 * Makes a reload go back to the room, or with an empty code to the title.
 * @param {Room} room
 * @param {boolean} isWatching
 * @param {string} password
 */
export function rememberRoom(room, isWatching, password) {
  const address = new URL(location.href);
  for (const name of room.code ? ["room", "spectate", "offline"] : [...TEXTS, ...FLAGS]) {
    address.searchParams.delete(name);
  }
  if (isWatching) address.searchParams.set("spectate", "");
  address.hash = room.code ? `${room.code}/${room.fingerprint}` : "";
  history.replaceState(null, "", address);
  tabValue("password", password);
}
