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

  function work([index, across, down, text]) {
    const control = controls[index];
    if (!control.isConnected) return null; // its panel was filled in meanwhile
    control.scrollIntoView({ block: "center" });
    const fire = (type) => control.dispatchEvent(new Event(type, { bubbles: true }));
    const markup = control.outerHTML.slice(0, 160);
    if (control.matches("select")) {
      control.selectedIndex = Math.floor(across * control.length);
      fire("input"), fire("change");
    } else if (control.matches("input, textarea")) {
      const isSlider = control.type === "range";
      control.value = isSlider ? +control.min + across * (control.max - control.min) : text;
      fire("input");
      const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
      if (control.id === "prompt") control.dispatchEvent(enter);
    } else {
      const box = control.getBoundingClientRect();
      const at = { clientX: box.left + across * box.width, clientY: box.top + down * box.height };
      control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, ...at }));
    }
    return markup;
  }

  self.walk = { offered, work };
})();
