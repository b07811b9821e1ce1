// The server's landing page: its name, its message, its public rooms, its boards and its replays.
// Whatever comes from the server is put in the page as text, never as markup.
import { addressWith } from "./address.js";
import { uncover } from "./cover.js";
import { element } from "./dom.js";

const REFRESH_MS = 3000;
const PATIENCE_MS = 4000;

/** @typedef {Node | string} Content */

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {...Content} contents
 */
function make(tag, className, ...contents) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...contents);
  return made;
}

/**
 * @param {string} label
 * @param {string} href
 * @param {string} [className]
 */
const button = (label, href, className = "") =>
  Object.assign(make("a", `button ${className}`, label), { href });

/** @param {string} name */
const capital = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** @param {{mode: string, table: string}} game */
const describeGame = ({ mode, table }) => `${capital(mode)} on ${capital(table)}`;

/** @param {Content[][]} parts Each keeps its own direction of writing. */
const joined = (parts) => parts.flatMap((part, index) => (index > 0 ? [" · ", ...part] : part));

/**
 * @param {string | null} name Null for a bot.
 * @param {number} score
 */
const scoreOf = (name, score) => [make("bdi", "", name ?? "Bot"), ` ${score.toLocaleString()}`];

/**
 * @param {Content[]} title
 * @param {string} detail
 * @param {...Content} aside
 */
const row = (title, detail, ...aside) =>
  make("li", "", make("div", "", make("div", "", ...title), make("small", "", detail)), ...aside);

/**
 * @param {string} heading
 * @param {HTMLElement[]} rows
 * @param {string} [whenEmpty]
 */
function section(heading, rows, whenEmpty = "") {
  const list = rows.length > 0 ? make("ul", "", ...rows) : make("p", "", whenEmpty);
  return make("section", "", make("h2", "", heading), list);
}

/**
 * @param {ServerInfo} info
 * @param {string | null} replay
 */
const replayButton = (info, replay) =>
  replay ? [button("Watch", addressWith(`#/${info.key}`, { replay }))] : [];

/**
 * @param {ServerInfo} info
 * @param {ListedRoom} room
 */
function roomRow(info, room) {
  const fragment = `#${room.code}/${info.key}`;
  const people = room.players.flatMap((name, seat) =>
    name === null ? [] : [scoreOf(name, room.scores[seat] ?? 0)],
  );
  const seats = `${people.length} of ${room.players.length} seats`;
  const watching = room.spectators > 0 ? ` · ${room.spectators} watching` : "";
  return row(
    people.length > 0 ? joined(people) : ["Nobody has a seat"],
    `${describeGame(room)} · ${seats}${watching}`,
    button(room.players.includes(null) ? "Play" : "Queue", addressWith(fragment)),
    button("Watch", addressWith(fragment, { spectate: "" })),
  );
}

/**
 * @param {ServerInfo} info
 * @param {ListedMatch} match
 */
function matchRow(info, match) {
  const date = new Date(match.finished_at * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return row(
    joined(match.seats.map((seat) => scoreOf(seat.name, seat.score))),
    `${describeGame(match)}${match.outcome === "forfeit" ? " · forfeit" : ""} · ${date}`,
    ...replayButton(info, match.replay),
  );
}

/**
 * @param {number} index
 * @param {string} name
 */
const ranked = (index, name) => [`${index + 1}. `, make("bdi", "", name)];

/** @param {ServerInfo} info */
function boardSections(info) {
  const ratings = (info.ratings ?? []).map(({ subject, rows }) =>
    section(
      `${capital(subject)} ratings`,
      rows.map(({ name, rating, matches }, index) =>
        row(
          ranked(index, name),
          `${matches} ${matches === 1 ? "match" : "matches"}`,
          make("b", "", rating.toFixed()),
        ),
      ),
    ),
  );
  const scores = (info.high_scores ?? []).map(({ subject, rows }) =>
    section(
      `${capital(subject)} high scores`,
      rows.map(({ name, score, replay }, index) =>
        row(ranked(index, name), score.toLocaleString(), ...replayButton(info, replay)),
      ),
    ),
  );
  const boards = [...ratings, ...scores];
  return boards.length > 0
    ? boards
    : [section("Leaderboards", [], "Nobody is on them yet. Win a quick match to be the first.")];
}

/** @param {ServerInfo} info */
function sections(info) {
  if (!info.rooms) return [];
  const rooms = section(
    "Public rooms",
    info.rooms.map((room) => roomRow(info, room)),
    "None is open just now. Press Play, and a bot plays you until someone comes.",
  );
  const matches = info.matches?.map((match) => matchRow(info, match));
  return [
    ...(info.quick_match ? [rooms] : []),
    ...(matches ? boardSections(info) : []),
    ...(matches ? [section("Replays", matches, "No match has been played yet.")] : []),
  ];
}

/** @param {ServerInfo} info */
function describeServer(info) {
  const rules = {
    open: "",
    password: " · it takes a password",
    allow_list: " · only for players whom its operator has allowed",
  };
  const players = `${info.players} ${info.players === 1 ? "player" : "players"} online`;
  return `${players}${rules[info.access]}${info.draining ? " · it is about to stop" : ""}`;
}

/**
 * A part that has not changed is left alone, so that it keeps the focus and a selection.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function update(parent, children) {
  children.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child) && !old.querySelector(":focus-visible"))
      old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** @param {ServerInfo} info */
function render(info) {
  document.title = info.name || "Carom";
  const play = button("Play", addressWith(`#/${info.key}`), "main");
  const menu = button("More ways to play", addressWith("", { menu: "" }));
  update(element("landing-top", HTMLElement), [
    make("h1", "", make("bdi", "", document.title)),
    make("p", "", `Pong and pinball, at any ping · ${describeServer(info)}`),
    make("p", "motd", make("bdi", "", info.motd)),
    make("nav", "", ...(info.quick_match ? [play] : []), menu),
  ]);
  update(element("landing-lists", HTMLDivElement), sections(info));
}

/**
 * @param {URL} server
 * @returns {Promise<ServerInfo | undefined>} Nothing if the server has no landing page, or is silent.
 */
async function fetchInfo(server) {
  const timeout = new AbortController();
  window.setTimeout(() => timeout.abort(), PATIENCE_MS);
  const info = await fetch(new URL("info.json", server), { signal: timeout.signal })
    .then((response) => response.json())
    .catch(() => undefined);
  return info?.key ? info : undefined;
}

/**
 * @param {URL} server
 * @returns {Promise<boolean>} False for a server with no landing page, such as a game hosted in a window.
 */
export async function showLandingPage(server) {
  const first = await fetchInfo(server);
  if (!first) return false;
  render(first);
  element("landing", HTMLDivElement).hidden = false;
  uncover();
  window.setInterval(async () => {
    if (document.hidden) return;
    const info = await fetchInfo(server);
    element("landing-problem", HTMLParagraphElement).hidden = Boolean(info);
    if (info) render(info);
  }, REFRESH_MS);
  return true;
}
