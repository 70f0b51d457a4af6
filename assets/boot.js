// What must happen before Python runs: show the first screen, fetch the runtime, start PyScript.
// The build puts this inside index.html. Python reaches it through the global `tpath`.
(() => {
  "use strict";

  const STALL_MS = 15_000; // a download that brings nothing for this long has stalled
  const START_MS = 90_000; // the longest that a downloaded Python may take to start

  const root = document.documentElement;
  const app = document.getElementById("app");
  const build = JSON.parse(document.getElementById("tpath-build").textContent);

  // ---- The first screen ----------------------------------------------------------------------

  const word = (text) => text?.trim().toLowerCase();
  const partsOf = (text) => text.slice(1).split(/&(?:amp;)*/).filter(Boolean);
  const keyOf = (part) => word(part.split("=")[0]);
  const readLink = () =>
    new Map([...new URLSearchParams(partsOf(location.hash).join("&"))].map(([k, v]) => [word(k), v]));

  // A link may have come with `?` for `#`. The rest of a query, and one like `?t=1`, is the host's.
  const asked = partsOf(location.search).filter((part) => build.queryKeys.includes(keyOf(part)));
  if (!location.hash && asked.some((part) => /^(lang|source|model|text|section|embed)=/i.test(part))) {
    history.replaceState(null, "", `#${asked.join("&")}`);
  }
  const link = readLink();
  const known = (tag) => ["ar", "en"].find((lang) => lang === word(tag)?.split("-")[0]);
  const language = build.language ?? known(navigator.language) ?? "ar";

  function show(lang) {
    const page = document.querySelector(`noscript[data-page="${lang}"]`);
    root.lang = lang;
    root.dir = page.dir;
    document.title = build.titles[lang];
    app.innerHTML = page.textContent;
  }

  function showScreen(name) {
    root.dataset.showing = name;
    for (const each of app.querySelectorAll("[data-stands-for]")) {
      each.ariaCurrent = each.dataset.standsFor.split(" ").includes(name) ? "page" : null;
    }
  }

  // Until Python runs, and if it never does, links between screens still work.
  function followLink() {
    markOtherView();
    const section = word(readLink().get("section") ?? readLink().get("embed"));
    showScreen(Object.hasOwn(build.screens, section) ? build.screens[section] : "path");
    if (root.dataset.embed || !(section in build.screens)) return;
    if (build.screens[section] === section) scrollTo(0, 0);
    else app.querySelector(`[data-section=${section}]`)?.scrollIntoView();
  }

  // The first screen's numbers are of the opening view, and must not pass for another's.
  function markOtherView() {
    const opening = ["lang", "section", "embed"];
    if ([...readLink().keys()].some((key) => !opening.includes(key))) root.dataset.otherView = "";
  }

  // A link to a screen names nothing else, so the browser would drop the rest of the view.
  function keepTheView(event, anchor) {
    anchor.closest("[popover]")?.hidePopover?.();
    const change = anchor.dataset.set ?? "";
    if (!/^section=\w+$/.test(change) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const kept = partsOf(location.hash).filter((part) => keyOf(part) !== "section");
    location.hash = [...kept, change].join("&");
  }

  function applyStoredTheme() {
    try {
      const theme = localStorage.getItem("tpath-theme");
      if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    } catch {
      // Storage is denied, so the system's theme applies.
    }
  }

  // Keeps what the student does meanwhile; the result stops that and hands the events over.
  function recordEarlyEvents() {
    const types = ["click", "input", "change", "submit", "keydown"];
    const events = [];
    const record = (event) => {
      const anchor = event.target.closest("a[href]");
      if (anchor) return event.type === "click" && keepTheView(event, anchor); // the address has it
      if (event.type === "keydown") {
        if (event.key !== "Enter" || event.isComposing) return;
        if (event.target.id === "prompt" && !event.shiftKey) event.preventDefault();
      }
      if (event.type === "submit") event.preventDefault();
      events.push(event);
    };
    for (const type of types) app.addEventListener(type, record);
    return () => {
      removeEventListener("hashchange", followLink);
      for (const type of types) app.removeEventListener(type, record);
      return events.splice(0);
    };
  }

  const isCapable = self.WebAssembly?.Tag && self.DecompressionStream;
  let notice;
  function fail(reason) {
    console.error(reason);
    const isTooOld = !isCapable || ["SyntaxError", "CompileError"].includes(reason?.name);
    // The opening view is all there will be, so the link's text must not stand above its numbers.
    const box = document.getElementById("prompt");
    const holdsLinkedText = root.dataset.state === "static" && box.value === link.get("text");
    if (holdsLinkedText) box.value = box.defaultValue;
    root.dataset.state = "error";
    if (notice?.isConnected) return;
    const template = document.getElementById(`${isTooOld ? "outdated" : "failed"}-${root.lang}`);
    notice = template.content.firstElementChild.cloneNode(true);
    notice.querySelector("button")?.addEventListener("click", () => location.reload());
    app.before(notice);
  }

  // ---- The site's files ----------------------------------------------------------------------

  // An error's `fault` is "missing", "login", "stalled", "corrupt" or "network".
  const faulty = (fault, path) => Object.assign(new Error(`${path}: ${fault}`), { fault });

  function fromBase64(text) {
    if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return bytes;
  }

  const distrusted = new Set(); // addresses whose next download must bypass the HTTP cache
  let arrivals = 0; // on a slow link a file may wait its turn, so only silence from all is a stall

  async function* fromHost(path, { signal, onResponse }) {
    const request = new AbortController();
    const stop = () => request.abort();
    signal?.addEventListener("abort", stop);
    const watched = async (step, fault) => {
      let timer;
      const watch = (seen) => {
        timer = setTimeout(() => (arrivals === seen ? stop() : watch(arrivals)), STALL_MS);
      };
      watch(++arrivals);
      try {
        return await step;
      } catch {
        throw faulty(request.signal.aborted ? "stalled" : fault, path);
      } finally {
        clearTimeout(timer);
      }
    };
    const cache = distrusted.has(path) ? "reload" : "default";
    const settings = { cache, signal: request.signal, priority: "low" }; // the fonts go first
    const response = await watched(fetch(path, settings), "network");
    const isPage = response.ok && response.headers.get("Content-Type")?.includes("text/html");
    if ([404, 410].includes(response.status)) throw faulty("missing", path);
    if ([401, 403].includes(response.status) || isPage) throw faulty("login", path);
    if (!response.ok) throw faulty("network", path);
    onResponse?.(response);
    const reader = response.body.getReader();
    for (let piece; !(piece = await watched(reader.read(), "corrupt")).done; ) yield piece.value;
  }

  // From file:// only scripts load, so each file is a row of scripts that hand over a piece each.
  const handedOver = [];
  async function* fromScripts(path, { signal }) {
    for (let number = 0, more = true; more && !signal?.aborted; number++) {
      const script = document.createElement("script");
      script.src = `${path}.${number}.js`;
      const piece = await new Promise((resolve, reject) => {
        script.onload = () => resolve(handedOver.pop());
        script.onerror = () => reject(faulty("missing", path));
        setTimeout(() => reject(faulty("stalled", path)), STALL_MS);
        document.head.append(script);
      }).finally(() => script.remove());
      if (!piece) throw faulty("corrupt", path);
      more = piece.more;
      yield fromBase64(piece.base64);
      piece.base64 = null; // the timer above would keep it alive
    }
  }

  // The one-file edition carries its files after this script, as text that never runs.
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  async function* fromPage(path) {
    await parsed;
    const element = document.querySelector(`script[data-file="${CSS.escape(path)}"]`);
    if (!element) throw faulty("missing", path);
    yield fromBase64(element.textContent);
  }

  async function download(path, options = {}) {
    const isAddress = /^[a-z]+:/i.test(path);
    const source = { host: fromHost, scripts: fromScripts, page: fromPage }[build.filesFrom];
    const pieces = [];
    let size = 0;
    for await (const piece of (isAddress ? fromHost : source)(path, options)) {
      if (options.signal?.aborted) break;
      pieces.push(piece);
      size += piece.length;
      options.onBytes?.(piece.length);
    }
    const bytes = new Uint8Array(size);
    for (const piece of pieces.reverse()) bytes.set(piece, (size -= piece.length));
    // A shard's pieces are freed now, and not when the garbage collector gets to them.
    const buffers = new Set(options.onBytes && pieces.map((piece) => piece.buffer));
    for (const buffer of buffers) buffer.transfer?.(0);
    return bytes;
  }

  const prefetched = new Map();
  function read(path, options) {
    const early = prefetched.get(path);
    prefetched.delete(path);
    const bytes = early?.catch(() => download(path)) ?? download(path, options);
    bytes.catch(() => distrusted.add(path));
    return bytes;
  }

  // ---- The runtime ---------------------------------------------------------------------------

  async function inflate(bytes) {
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  // A pack is a line of names and sizes, then the files (see build/files.py).
  async function unpack(part) {
    const bytes = await inflate(await download(build.runtime[part]));
    let offset = bytes.indexOf(10) + 1;
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
    return new Map(index.map(([name, size]) => [name, bytes.subarray(offset, (offset += size))]));
  }

  async function compileWasm() {
    let streaming;
    const onResponse = (response) => {
      if (response.headers.get("Content-Type") !== "application/wasm") return;
      streaming = WebAssembly.compileStreaming(response.clone());
      streaming.catch(() => {}); // the download below names the fault
    };
    const path = build.runtime.wasm;
    const bytes = await download(path, { onResponse });
    if (bytes.length !== build.wasmSize) throw faulty("corrupt", path);
    return streaming ?? WebAssembly.compile(path.endsWith(".wasm") ? bytes : await inflate(bytes));
  }

  // What the patched PyScript calls (see build/runtime/pyscript_patch.py). Workers get this function as
  // text, so it uses nothing from around it. The parts of `runtime` may still be promises.
  function makeHost(runtime, die) {
    const type = "text/javascript";
    const halt = (error) => new Promise(() => die(error)); // what waits on it goes no further

    // Pyodide switches stacks where it finds these (JSPI). We never need that, and Chromium's
    // memory profiler, which samples some visits, crashes the tab on a switched stack.
    for (const name of ["Suspending", "promising", "Suspender"]) delete WebAssembly[name];

    async function importScript(name) {
      const bytes = (await (await runtime).scripts).get(name);
      return import(URL.createObjectURL(new Blob([bytes], { type }))).catch((error) => {
        if (!(error instanceof TypeError)) throw error;
        // WebKit's workers cannot import a blob when the page is a file.
        return import(`data:${type},${encodeURIComponent(new TextDecoder().decode(bytes))}`);
      });
    }

    const modules = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(importScript)).catch(halt);

    async function loadPyodide(options) {
      const { wasm, scripts, standard, libraries, app } = await runtime;
      async function install(FS, ...packs) {
        for (const [name, bytes] of (await Promise.all(packs).catch(halt)).flatMap((p) => [...p])) {
          FS.mkdirTree(`/${name}`.replace(/[^/]+$/, ""));
          FS.writeFile(`/${name}`, bytes, { canOwn: true });
        }
      }
      const [loader, core] = await modules;
      // Pyodide would fetch and compile this again, and hang if that failed.
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const module = await Promise.resolve(wasm).catch(halt);
        return { module, instance: await WebAssembly.instantiate(module, imports).catch(halt) };
      };
      const pyodide = await loader.loadPyodide({
        ...options,
        // Pyodide is handed all that it would fetch, so its addresses lead nowhere.
        env: { PYTHONPATH: "/lib/standard" },
        indexURL: "data:,/",
        packageBaseUrl: "data:,/",
        createPyodideModule: core.default,
        lockFileContents: new TextDecoder().decode((await scripts).get("pyodide-lock.json")),
        stdLibURL: "data:,",
        fsInit: (FS) => install(FS, standard),
      });
      await install(pyodide.FS, libraries, app);
      pyodide._api.on_fatal = die;
      return pyodide;
    }

    const answer = (result) => {
      const request = { result };
      queueMicrotask(() => request.onsuccess({ target: request }));
      return request;
    };
    const emptyStore = new Proxy({}, { get: () => () => answer([]) });
    return {
      importScript,
      importPyodide: async () => ({ loadPyodide: (options) => loadPyodide(options).catch(halt) }),
      openEmptyDatabase: () =>
        answer({ close() {}, transaction: () => ({ objectStore: () => emptyStore }) }),
    };
  }

  // Runs first in each worker. PyScript reports an Error that a worker posts to `onerror`.
  function prepareWorker(makeHost) {
    const die = (reason) => postMessage(new Error(reason?.message ?? reason));
    self.importScripts = undefined; // Pyodide refuses a worker that has it
    self.close = () => die("The worker closed itself.");
    addEventListener("error", (event) => {
      event.stopImmediatePropagation();
      event.preventDefault(); // the page reports it, in the student's language
      die(event.message);
    });
    const runtime = new Promise((resolve) =>
      addEventListener("message", (event) => {
        if (!event.data?.scripts) return;
        event.stopImmediatePropagation();
        self.tpathHost.port = event.ports[0];
        resolve(event.data);
      }),
    );
    self.tpathHost = makeHost(runtime, die);
  }

  // A worker made from a blob has a `location` that PyScript cannot resolve addresses against.
  function workerAddress(pyscriptWorker) {
    const parts = [
      `"use strict"; (${prepareWorker})(${makeHost});`,
      `(async (location) => {\n`,
      pyscriptWorker,
      `\n})(new URL(${JSON.stringify(location.href)}))`,
    ];
    return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  }

  const runtime = {};
  async function workerRuntime(extra) {
    const parts = {};
    for (const name in runtime) parts[name] = await runtime[name];
    if (extra === "full") return { ...parts, standard: await unpack(extra), libraries: [] };
    return { ...parts, scripts: new Map([...parts.scripts, ...(extra && (await unpack(extra)))]) };
  }

  // PyScript does not catch a failure to start, and would leave the student waiting.
  const onRejection = (event) => fail(event.reason);
  let startTimer;

  // The timers are for a frame that reports no paint, and for one that is out of sight.
  function firstScreenPainted() {
    return new Promise((resolve) => {
      const look = (list) => list.getEntriesByName("first-contentful-paint").length && resolve();
      new PerformanceObserver(look).observe({ type: "paint", buffered: true });
      requestAnimationFrame(() => setTimeout(() => setTimeout(resolve, 200)));
      setTimeout(resolve, document.hidden ? 0 : 2000);
    });
  }

  async function startPython() {
    const painted = firstScreenPainted();
    if (!isCapable) throw new Error("This browser lacks what Pyodide needs.");
    if (build.filesFrom !== "host") await painted; // decoding the files would hold the paint up
    runtime.wasm = compileWasm();
    for (const part of ["scripts", "standard"]) runtime[part] = unpack(part);
    // On a slow link, Python starts while the rest is on its way.
    const core = Promise.all(Object.values(runtime));
    for (const part of ["libraries", "app"]) runtime[part] = core.then(() => unpack(part));
    for (const path of build.opening[root.lang]) prefetched.set(path, core.then(() => download(path)));
    // Their failures are met below, and in `read`.
    for (const each of [...Object.values(runtime), ...prefetched.values()]) each.catch(() => {});
    await painted;

    // PyScript loads every plugin for MicroPython too, unless that has a configuration.
    for (const tag of ["py-config", "mpy-config"]) {
      const config = Object.assign(document.createElement(tag), { hidden: true });
      config.textContent = JSON.stringify(build.pyscript);
      document.body.append(config);
    }
    self.tpathHost = { ...makeHost(runtime, fail), workerAddress };
    const modules = ["idiomorph.mjs", "pyscript.mjs"].map(self.tpathHost.importScript);
    addEventListener("unhandledrejection", onRejection);
    await Promise.all([...Object.values(runtime), ...modules]);
    startTimer = setTimeout(() => fail("Python did not start."), START_MS);
  }

  function pythonStarted() {
    removeEventListener("unhandledrejection", onRejection);
    clearTimeout(startTimer);
    notice?.remove();
  }

  // ---- Start ---------------------------------------------------------------------------------

  root.dataset.state = "static";
  if (link.get("embed")) root.dataset.embed = word(link.get("embed"));
  if (parent !== self) root.dataset.framed = "";
  applyStoredTheme();
  show(known(link.get("lang")) ?? language);
  if (link.get("text")) document.getElementById("prompt").value = link.get("text");
  followLink();
  addEventListener("hashchange", followLink);

  self.tpath = {
    edition: build.edition,
    language,
    show,
    showScreen,
    takeEarlyEvents: recordEarlyEvents(),
    pythonStarted,
    fail,
    read,
    distrust: (path) => distrusted.add(path),
    workerRuntime,
    workerConfig: JSON.stringify(build.pyscript),
    piece: (base64, more) => handedOver.push({ base64, more }),
  };
  startPython().catch(fail);
})();
