// Lists the controls that a student can reach now, and works one of them.
(() => {
  const KINDS = {
    popover: "[popovertarget]",
    menu: "select",
    field: "input, textarea:not([readonly])",
    cells: "[data-cells]",
    action: "[data-action]",
    set: "[data-set]",
    call: "[data-call]",
    fold: "summary",
  };

  // Controls of one name do the same thing with different values.
  function nameOf(control) {
    const { action, call, key, set, choose } = control.dataset;
    const change = set ?? (choose === undefined ? undefined : control.options[control.length - 1].value);
    const keys = change && [...new URLSearchParams(change).keys()].join("+");
    const popover = control.popoverTargetElement;
    return action ?? call ?? key ?? keys ?? (popover ? popover.className || popover.id : control.id);
  }

  function reachable() {
    const layer = document.querySelector("dialog:modal, :popover-open");
    const found = [...(layer ?? document).querySelectorAll(Object.values(KINDS).join())];
    return [layer, found.filter((control) => control.checkVisibility() && !control.disabled)];
  }

  let controls = [];

  function offered() {
    let layer;
    [layer, controls] = reachable();
    const within = layer && (layer.matches("dialog") ? "dialog" : "popover");
    const described = controls.map((control) => [
      within ? `in ${within}` : Object.keys(KINDS).find((kind) => control.matches(KINDS[kind])),
      nameOf(control),
      Boolean(control.closest("[data-screen], aside")),
      control.dataset.model ?? new URLSearchParams(control.dataset.set).get("model"),
    ]);
    return [within, described];
  }

  // Gives the place to press, or works a control that has the browser's own pop-up or thumb.
  function reach([index, across, down]) {
    const control = controls[index];
    if (!control.isConnected) return null; // its panel was filled in meanwhile
    control.scrollIntoView({ block: "center", inline: "center" });
    const fire = (type) => control.dispatchEvent(new Event(type, { bubbles: true }));
    const found = {
      markup: control.outerHTML.slice(0, 160),
      types: control.matches("input:not([type=range]), textarea"),
      replaces: control.closest(".look-alikes") ? (control.dataset.set ? "split" : "prompt") : "",
    };
    if (control.matches("select")) {
      control.selectedIndex = Math.floor(across * control.length);
      fire("input"), fire("change");
    } else if (control.type === "range") {
      control.value = +control.min + across * (control.max - control.min);
      fire("input");
    } else {
      const box = control.getClientRects()[0];
      const at = [box.left + (0.2 + 0.6 * across) * box.width, box.top + (0.2 + 0.6 * down) * box.height];
      return control.contains(document.elementFromPoint(...at)) ? { ...found, at } : null;
    }
    return found;
  }

  // Wherever a student could get a text back from, with one press at most.
  function texts() {
    const fields = [...document.querySelectorAll("textarea, input")].map((field) => field.value);
    const links = [location.hash.slice(1), ...[...document.querySelectorAll(".examples option")].map((o) => o.value)];
    const code = Object.keys(sessionStorage).filter((name) => / (drafts|replaced)$/.test(name));
    return [
      ...fields,
      ...links.flatMap((link) => [...new URLSearchParams(link).values()]),
      ...code.flatMap((name) => Object.values(JSON.parse(sessionStorage[name]))),
    ];
  }

  self.walk = { offered, reach, texts };
})();
