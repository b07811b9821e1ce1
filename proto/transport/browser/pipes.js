// The two kinds of pipe from a browser to a server: a WebRTC connection and a WebSocket.

/** @typedef {{host: string, port: number}} Candidate Where the server's UDP port may be. */

// The same for every server; see stun.h.
const ICE_UFRAG = "carom";
const ICE_PASSWORD = "caromnetwebrtcdirect0001";

// A browser queues even unreliable messages. Beyond this many bytes they would arrive stale.
const BACKLOG_BYTES = 1024;

// A game that has stopped reading gets a new connection instead of minutes of old messages.
const MAX_UNREAD = 4096;

export class Pipe {
  /**
   * @param {"webrtc" | "websocket"} kind
   * @param {() => void} onChange Called when it opens, closes or gets a message.
   */
  constructor(kind, onChange) {
    this.kind = kind;
    this.onChange = onChange;
    /** @type {"opening" | "open" | "closed"} */
    this.state = "opening";
    this.sinceMs = performance.now(); // in this state
    /** @type {Uint8Array[]} */
    this.inbox = [];
    /** @type {(RTCDataChannel | WebSocket)[]} The reliable one, and then the unreliable one. */
    this.channels = [];
  }

  /** @param {(RTCDataChannel | WebSocket)[]} channels */
  listenTo(channels) {
    this.channels = channels;
    let opening = channels.length;
    for (const channel of channels) {
      channel.binaryType = "arraybuffer";
      channel.onopen = () => {
        if (--opening === 0) this.enter("open");
      };
      channel.onclose = () => this.enter("closed");
      channel.onmessage = (/** @type {MessageEvent} */ event) => {
        if (this.inbox.push(new Uint8Array(event.data)) > MAX_UNREAD) this.close();
        this.onChange();
      };
    }
  }

  /** @param {"open" | "closed"} state */
  enter(state) {
    if (this.state === "closed") return;
    this.state = state;
    this.sinceMs = performance.now();
    this.onChange();
  }

  /**
   * @param {Uint8Array} message
   * @param {boolean} isReliable
   */
  send(message, isReliable) {
    const channel = this.channels[isReliable ? 0 : this.channels.length - 1];
    const isOpen = channel.readyState === "open" || channel.readyState === WebSocket.OPEN;
    if (isOpen && (isReliable || channel.bufferedAmount < BACKLOG_BYTES)) channel.send(message);
  }

  close() {
    this.state = "closed";
    for (const channel of this.channels) channel.close();
  }
}

export class WebSocketPipe extends Pipe {
  /**
   * @param {URL} server
   * @param {() => void} onChange
   */
  constructor(server, onChange) {
    super("websocket", onChange);
    this.listenTo([new WebSocket(new URL("ws", server).href.replace(/^http/, "ws"))]);
  }
}

/**
 * The answer that the server would give, if there were a way to send it the offer.
 * @param {string} offer
 * @param {Candidate} candidate
 * @param {string} certificate The SHA-256 of the server's certificate.
 */
function answerTo(offer, { host, port }, certificate) {
  const mid = /^a=mid:(\S+)/m.exec(offer)?.[1] ?? "0";
  const address = `IN ${host.includes(":") ? "IP6" : "IP4"} ${host}`;
  return [
    "v=0",
    `o=- 0 0 ${address}`,
    "s=-",
    "t=0 0",
    "a=ice-lite",
    `a=group:BUNDLE ${mid}`,
    `m=application ${port} UDP/DTLS/SCTP webrtc-datachannel`,
    `c=${address}`,
    `a=mid:${mid}`,
    `a=ice-ufrag:${ICE_UFRAG}`,
    `a=ice-pwd:${ICE_PASSWORD}`,
    `a=fingerprint:sha-256 ${certificate}`,
    "a=setup:passive",
    "a=sctp-port:5000",
    "a=max-message-size:1025", // MAX_PIPE_MESSAGE_SIZE in pipe.h
    `a=candidate:1 1 UDP 2130706431 ${host} ${port} typ host`,
    "a=end-of-candidates",
    "",
  ].join("\r\n");
}

// Each has one candidate, so that the browser never moves it to an address that the server has not
// seen.
export class WebRtcPipe extends Pipe {
  /**
   * @param {Candidate} candidate
   * @param {string} certificate
   * @param {() => void} onChange
   */
  constructor(candidate, certificate, onChange) {
    super("webrtc", onChange);
    /** @type {RTCPeerConnection | undefined} */
    this.connection = undefined;
    this.connect(candidate, certificate).catch(() => this.enter("closed"));
  }

  /**
   * It fails in a browser in which WebRTC has been turned off.
   * @param {Candidate} candidate
   * @param {string} certificate
   */
  async connect(candidate, certificate) {
    const connection = (this.connection = new RTCPeerConnection());
    const unreliable = { ordered: false, maxRetransmits: 0 };
    this.listenTo([
      connection.createDataChannel("reliable", { negotiated: true, id: 0 }),
      connection.createDataChannel("unreliable", { negotiated: true, id: 1, ...unreliable }),
    ]);
    connection.onconnectionstatechange = () => {
      if (connection.connectionState === "failed") this.enter("closed");
    };
    const offer = await connection.createOffer();
    await connection.setLocalDescription(offer);
    const sdp = answerTo(offer.sdp ?? "", candidate, certificate);
    await connection.setRemoteDescription({ type: "answer", sdp });
  }

  /** Whether UDP gets through, though the handshakes may not be over. */
  isAnswered() {
    const state = this.connection?.iceConnectionState;
    return this.state !== "closed" && (state === "connected" || state === "completed");
  }

  close() {
    this.state = "closed";
    this.connection?.close();
  }
}
