// The functions of page.h, as a library for Emscripten's --js-library. They only convert between
// C's memory and JavaScript's values; the object that does the work is made in page/services.js.
mergeInto(LibraryManager.library, {
  // SDL's sound and window use these without saying so, and any function can ask for them.
  page_key_number__deps: ["$autoResumeAudioContext", "$dynCall", "$Browser"],
  page_key_number: function () {
    return Module.page.keyNumber;
  },
  page_prefers_touch: function () {
    return Module.page.prefersTouch;
  },
  /** @type {(out: number, size: number) => void} */
  page_new_name: function (out, size) {
    stringToUTF8(Module.page.newName, out, size);
  },
  /** @type {(out: number, size: number) => void} */
  page_server_host: function (out, size) {
    stringToUTF8(Module.page.server.hostname, out, size);
  },
  page_server_port: function () {
    const server = Module.page.server;
    return Number(server.port) || (server.protocol === "https:" ? 443 : 80);
  },
  /** @type {(code: number, fingerprint: number, isWatching: number, password: number) => void} */
  page_remember_room: function (code, fingerprint, isWatching, password) {
    const room = { code: UTF8ToString(code), fingerprint: UTF8ToString(fingerprint) };
    Module.page.rememberRoom(room, isWatching !== 0, UTF8ToString(password));
  },
  /** @type {(code: number, fingerprint: number, out: number, size: number) => void} */
  page_link: function (code, fingerprint, out, size) {
    const room = { code: UTF8ToString(code), fingerprint: UTF8ToString(fingerprint) };
    stringToUTF8(Module.page.linkTo(room), out, size);
  },
  /** @type {(text: number) => boolean} */
  page_copy: function (text) {
    return Module.page.copy(UTF8ToString(text));
  },
  /** @type {(link: number) => boolean} */
  page_share: function (link) {
    return Module.page.share(UTF8ToString(link));
  },
  /** @type {(isFullscreen: number) => void} */
  page_set_fullscreen: function (isFullscreen) {
    Module.page.setFullscreen(isFullscreen !== 0);
  },
  page_has_fullscreen: function () {
    return Boolean(document.fullscreenEnabled);
  },
  page_choose_replay: function () {
    Module.page.chooseReplay();
  },
  /** @type {(path: number) => void} */
  page_download: function (path) {
    Module.page.download(UTF8ToString(path), FS.readFile(UTF8ToString(path)));
  },
  /** @type {(label: number, text: number, isSecret: number) => void} */
  page_open_editor: function (label, text, isSecret) {
    Module.page.editor.open(UTF8ToString(label), UTF8ToString(text), isSecret !== 0);
  },
  /** @type {(out: number, size: number) => number} */
  page_read_editor: function (out, size) {
    stringToUTF8(Module.page.editor.input.value, out, size);
    return ["open", "entered", "dismissed"].indexOf(Module.page.editor.state);
  },
  page_close_editor: function () {
    Module.page.editor.close();
  },
  /** @type {(size: number, text: number) => number} */
  page_measure_text: function (size, text) {
    return Module.page.measureText(size, UTF8ToString(text));
  },
  /** @type {(size: number, text: number, pixels: number, width: number, height: number) => void} */
  page_render_text: function (size, text, pixels, width, height) {
    HEAPU8.set(Module.page.renderText(size, UTF8ToString(text), width, height), pixels);
  },
  /** @type {(text: number, modules: number, maxSide: number) => number} */
  page_encode_qr: function (text, modules, maxSide) {
    const rows = Module.page.encodeQr(UTF8ToString(text));
    if (rows.length > maxSide) return 0;
    HEAPU8.set(rows.flat(), modules);
    return rows.length;
  },
});
