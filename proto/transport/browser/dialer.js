// Opens pipes to a Carom Net server for the browser's transport; see <carom/net_web.h>.
//
// It asks the server where its UDP port is, and tries WebRTC to each candidate. It takes a WebSocket
// only if the server answers by TCP and not by UDP, so an outage does not leave a player on the
// slower of the two.
import { WebRtcPipe, WebSocketPipe } from "./pipes.js";

/**
 * @typedef {object} ServerDescription What /server.json says.
 * @property {string} version Of the page that the server serves now.
 * @property {string} certificate
 * @property {import("./pipes.js").Candidate[]} candidates
 */

const STEP_MS = 50;
const ASK_AGAIN_MS = 1000;
const ANSWER_TIMEOUT_MS = 5000; // for the description, and for a WebSocket
const UDP_GRACE_MS = 800; // from an answer by TCP, until UDP counts as blocked
const UNANSWERED_TIMEOUT_MS = 2500; // a new connection notices a new network, and retries sooner
const HANDSHAKE_TIMEOUT_MS = 6000;
const READY_TIMEOUT_MS = 7000; // the server ends an idle pipe a little later
const FAILURE_MS = 10000;

/** @param {{sinceMs: number}} thing */
const ageOf = (thing) => performance.now() - thing.sinceMs;

/** One run of tries, until a pipe opens or none is wanted any more. */
class Attempt {
  constructor() {
    this.sinceMs = performance.now();
    this.askedMs = -Infinity;
    this.answeredAskMs = -Infinity; // when the latest question that was answered was asked
    this.steppedMs = performance.now();
    this.hasTcp = this.hasUdp = false; // whether the server has answered by each
    this.waitedMs = 0; // since it did by TCP, less the time in which the page was too busy to hear
    /** @type {Map<string, WebRtcPipe>} By candidate and certificate. */
    this.webrtc = new Map();
    /** @type {WebSocketPipe | undefined} */
    this.websocket = undefined;
  }

  passTime() {
    const passedMs = performance.now() - this.steppedMs;
    this.steppedMs += passedMs;
    // A hidden page's timers are slow without its being busy.
    if (this.hasTcp) this.waitedMs += document.hidden ? passedMs : Math.min(passedMs, 2 * STEP_MS);
  }

  /**
   * A server that has gone down starts afresh, or else the WebSocket would win when it is back.
   * @param {number} askedMs
   * @param {boolean} isAnswered
   */
  noteAnswer(askedMs, isAnswered) {
    if (askedMs < this.answeredAskMs) return;
    this.hasTcp = isAnswered;
    if (isAnswered) {
      this.answeredAskMs = askedMs;
    } else {
      this.hasUdp = false;
      this.waitedMs = 0;
    }
  }

  hasWebRtcFailed() {
    this.hasUdp ||= [...this.webrtc.values()].some((pipe) => pipe.isAnswered());
    return this.waitedMs > (this.hasUdp ? HANDSHAKE_TIMEOUT_MS : UDP_GRACE_MS);
  }

  /** @param {import("./pipes.js").Pipe} [kept] */
  end(kept) {
    for (const pipe of [...this.webrtc.values(), this.websocket]) {
      if (pipe !== kept) pipe?.close();
    }
  }
}

export class Dialer {
  /**
   * @param {object} options
   * @param {URL} options.server The folder in which the server has server.json and ws.
   * @param {(server: ServerDescription) => void} [options.onDescription]
   * @param {() => void} [options.onMessage] For a hidden page, whose timers hardly run.
   */
  constructor({ server, onDescription, onMessage }) {
    this.server = server;
    this.onDescription = onDescription;
    this.onChange = () => {
      if (this.attempt) this.choose(this.attempt);
      onMessage?.();
    };
    /** @type {ServerDescription | undefined} */
    this.description = undefined;
    /** @type {Attempt | undefined} */
    this.attempt = undefined;
    /** @type {import("./pipes.js").Pipe | undefined} Open, and not yet taken. */
    this.ready = undefined;
    this.wantedUntilMs = 0;
    this.timer = 0;
    this.onMessage = onMessage;
    /** @type {Dialer | undefined} The latest from to(). */
    this.other = undefined;
  }

  /**
   * A dialer for another server, whose description is known. It is the same one for as long as the
   * same server is asked for, so a slow handshake goes on between a client's tries.
   * @param {import("./pipes.js").Candidate} candidate
   * @param {string} certificate
   */
  to(candidate, certificate) {
    const host = candidate.host.includes(":") ? `[${candidate.host}]` : candidate.host;
    const server = new URL(`http://${host}:${candidate.port}/`);
    if (
      this.other?.server.href !== server.href ||
      this.other.description?.certificate !== certificate
    ) {
      this.other = new Dialer({ server, onMessage: this.onMessage });
      this.other.description = { version: "", certificate, candidates: [candidate] };
    }
    return this.other;
  }

  /**
   * Has a pipe opened, unless one is ready. A page can call this while the game is still loading.
   * @param {number} forMs How long to try without being told again.
   */
  want(forMs = 1500) {
    if (this.isReady()) return;
    this.wantedUntilMs = Math.max(this.wantedUntilMs, performance.now() + forMs);
    if (!this.attempt) {
      this.attempt = new Attempt();
      this.timer = window.setInterval(() => this.step(), STEP_MS);
      this.step();
    }
  }

  isReady() {
    return this.ready?.state === "open";
  }

  /** The pipe that is ready, if there is one; otherwise it has one opened. */
  take() {
    this.want();
    const pipe = this.isReady() ? this.ready : undefined;
    this.ready = undefined;
    return pipe;
  }

  /** Why no pipe has opened in all this time, or "". The next want() starts afresh. */
  takeFailure() {
    const attempt = this.attempt;
    if (!attempt || ageOf(attempt) < FAILURE_MS) return "";
    this.finish();
    return !attempt.hasTcp
      ? `no answer from ${this.server.host}: check your network, and that the server is running`
      : `${this.server.host} answers, but neither UDP nor a WebSocket gets through. A firewall or ` +
          "a proxy is in the way, or the server has too many connections";
  }

  /**
   * @private
   * @param {import("./pipes.js").Pipe} [opened]
   */
  finish(opened) {
    window.clearInterval(this.timer);
    this.attempt?.end(opened);
    this.attempt = undefined;
    this.wantedUntilMs = 0;
    this.ready = opened;
    window.setTimeout(() => this.ready === opened && opened?.close(), READY_TIMEOUT_MS);
  }

  /** @private */
  step() {
    const attempt = this.attempt;
    if (!attempt || performance.now() > this.wantedUntilMs) {
      this.finish();
      return;
    }
    attempt.passTime();
    if (performance.now() - attempt.askedMs >= ASK_AGAIN_MS) {
      attempt.askedMs = performance.now();
      this.ask(attempt);
    }
    this.tryWebRtc(attempt);
    this.tryWebSocket(attempt);
    this.choose(attempt);
  }

  /**
   * @private
   * @param {Attempt} attempt
   */
  async ask(attempt) {
    // A browser would block both this and the WebSocket.
    if (location.protocol === "https:" && this.server.protocol === "http:") return;
    const askedMs = performance.now();
    const options = { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) };
    /** @type {ServerDescription | undefined} */
    const description = await fetch(new URL("server.json", this.server), {
      ...options,
      cache: "no-store",
    })
      .then((response) => response.json())
      .catch(() => undefined);
    attempt.noteAnswer(askedMs, description !== undefined);
    if (!description) return;
    this.description = description;
    this.onDescription?.(description);
    if (attempt === this.attempt) this.tryWebRtc(attempt);
  }

  /**
   * @private
   * @param {Attempt} attempt
   */
  tryWebRtc(attempt) {
    const { certificate = "", candidates = [] } = this.description ?? {};
    for (const candidate of candidates) {
      const key = `${candidate.host} ${candidate.port} ${certificate}`;
      const pipe = attempt.webrtc.get(key);
      const timeoutMs = pipe?.isAnswered() ? HANDSHAKE_TIMEOUT_MS : UNANSWERED_TIMEOUT_MS;
      if (!pipe || ageOf(pipe) > (pipe.state === "closed" ? ASK_AGAIN_MS : timeoutMs)) {
        pipe?.close();
        attempt.webrtc.set(key, new WebRtcPipe(candidate, certificate, this.onChange));
      }
    }
  }

  /**
   * @private
   * @param {Attempt} attempt
   */
  tryWebSocket(attempt) {
    const pipe = attempt.websocket;
    const isDue =
      !pipe || ageOf(pipe) > (pipe.state === "closed" ? ASK_AGAIN_MS : ANSWER_TIMEOUT_MS);
    if (isDue && attempt.hasWebRtcFailed()) {
      pipe?.close();
      attempt.websocket = new WebSocketPipe(this.server, this.onChange);
    }
  }

  /**
   * @private
   * @param {Attempt} attempt
   */
  choose(attempt) {
    const fallback = attempt.hasWebRtcFailed() ? attempt.websocket : undefined;
    const opened = [...attempt.webrtc.values(), fallback].find((pipe) => pipe?.state === "open");
    if (!opened) return;
    this.finish(opened);
    this.ask(attempt); // the server may have been upgraded since it last answered
  }
}
