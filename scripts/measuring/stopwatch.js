// Runs in the measured page. Times are taken here, so the driver's own delays do not count.
(() => {
  const state = () => document.documentElement?.dataset.state;
  const painted = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => (done(performance.now()), port1.close());
        port2.postMessage(0);
      }),
    );
  const until = (holds) =>
    new Promise((done) => {
      const check = () => holds() && (observer.disconnect(), done(), true);
      const observer = new MutationObserver(check);
      if (!check()) observer.observe(document, { attributes: true, subtree: true });
    });
  const ready = () => until(() => state() === "ready");
  const $ = (selector) => document.querySelector(selector);

  let longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });

  const fill = (selector, value) => {
    $(selector).value = value;
    $(selector).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const enter = () =>
    $("#prompt").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  const actions = {
    fill,
    enter,
    click: (selector) => $(selector).click(),
    hover: (selector) => $(selector).dispatchEvent(new Event("pointerover", { bubbles: true })),
    run: (text) => (fill("#prompt", text), enter()),
    follow: (link) =>
      new Promise((done) => {
        addEventListener("hashchange", done, { once: true });
        location.hash = link;
      }),
    load: () => {
      $("[data-action=load-model]").click();
      return until(() => document.documentElement.dataset.model === "ready");
    },
  };

  window.stopwatch = {
    // Python has taken over, though the view may still be waiting for the model.
    answering: until(() => ["busy", "ready"].includes(state())).then(() => performance.now()),
    started: ready().then(painted),
    act: ([action, args]) => (actions[action](...args), ready().then(painted)),
    // `work` is the handler with the layout that it causes; `paint` follows the last change,
    // and `first` the one that brings `sign`.
    async time([action, args, sign]) {
      await painted();
      longest = 0;
      let lastPaint;
      const changes = new MutationObserver(() => (lastPaint = painted()));
      changes.observe(document.body, { subtree: true, childList: true, attributes: true });
      const start = performance.now();
      const acting = actions[action](...args);
      document.body.offsetHeight;
      const work = performance.now() - start;
      const first = sign && until(() => $(sign)).then(painted);
      await acting;
      await ready();
      changes.disconnect();
      const paint = (await (lastPaint ?? painted())) - start;
      await painted();
      return { work, paint, first: first ? (await first) - start : paint, stall: longest };
    },
  };
})();
