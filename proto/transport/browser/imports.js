// The functions that browser.c calls, as a library for Emscripten's --js-library.
mergeInto(LibraryManager.library, {
  /** The pipes that transports have taken, by handle. */
  $netPipes: { lastHandle: 0, byHandle: {} },

  /** @type {(failure: number, size: number) => number} */
  net_js_dial: function (failure, size) {
    const dialer = Module.netDialer;
    dialer.want();
    const problem = dialer.takeFailure();
    stringToUTF8(problem, failure, size);
    return problem ? 2 : dialer.isReady() ? 1 : 0;
  },

  net_js_take__deps: ["$netPipes"],
  /** @type {(host: number, port: number, certificate: number) => number} */
  net_js_take: function (host, port, certificate) {
    const candidate = { host: UTF8ToString(host), port };
    const own = Module.netDialer;
    const pipe = (candidate.host ? own.to(candidate, UTF8ToString(certificate)) : own).take();
    if (!pipe) return 0;
    netPipes.byHandle[++netPipes.lastHandle] = pipe;
    return netPipes.lastHandle;
  },

  /** @type {(handle: number) => boolean} */
  net_js_is_websocket: function (handle) {
    return netPipes.byHandle[handle].kind === "websocket";
  },

  /** @type {(handle: number, out: number, capacity: number) => number} */
  net_js_receive: function (handle, out, capacity) {
    const pipe = netPipes.byHandle[handle];
    const message = pipe.inbox.shift();
    if (!message) return pipe.state === "closed" ? -2 : -1;
    HEAPU8.set(message.subarray(0, capacity), out);
    return Math.min(message.length, capacity);
  },

  /** @type {(handle: number, data: number, size: number, isReliable: number) => void} */
  net_js_send: function (handle, data, size, isReliable) {
    netPipes.byHandle[handle].send(HEAPU8.slice(data, data + size), isReliable !== 0);
  },

  /** @type {(handle: number) => void} */
  net_js_close: function (handle) {
    netPipes.byHandle[handle].close();
    delete netPipes.byHandle[handle];
  },
});
