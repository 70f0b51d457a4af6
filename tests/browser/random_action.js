// Works one control. Half of the actions fall on the first screen, half on a part chosen evenly.
([where, which, amount, text]) => {
  const pick = (all, share) => all[Math.floor(share * all.length)];
  const parts = [...document.querySelectorAll("[data-section], aside, header")];
  const part = where < 0.5 ? parts.find(p => p.dataset.section === "path") : pick(parts, 2 * where - 1);
  const kinds = ["[data-action]", "[data-set]", "[data-key], [data-choose], #prompt", "[data-cells]"]
    .map(kind => [...part.querySelectorAll(kind)].filter(control => control.checkVisibility()))
    .filter(controls => controls.length);
  const control = pick(pick(kinds, which) ?? [], (which * 997) % 1);
  if (!control) return "nothing";
  control.scrollIntoView({block: "center"});
  const fire = type => control.dispatchEvent(new Event(type, {bubbles: true}));
  if (control.matches("select")) {
    control.selectedIndex = Math.floor(amount * control.length);
    fire("input"), fire("change");
  } else if (control.matches("input, textarea")) {
    control.value = control.type === "range" ? +control.min + amount * (control.max - control.min) : text;
    fire("input");
    if (control.id === "prompt") control.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
  } else {
    const box = control.getBoundingClientRect();
    const at = {clientX: box.left + amount * box.width, clientY: box.top + which * box.height};
    control.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, ...at}));
  }
  return control.outerHTML.slice(0, 160);
}
