// The pairs of the diagram's texts that overlap.
() => {
  const texts = "[data-token], .opener, .ids bdi, .weights bdi, .title > :not(button), .title svg, .heading p, .candidates th, .candidates td";
  const boxes = [...document.querySelectorAll(`#path :is(${texts})`)]
    .map(element => [element.textContent, element.getBoundingClientRect()]).filter(([, box]) => box.width);
  const apart = (a, b) => a.right <= b.left + 1 || b.right <= a.left + 1 || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;
  return boxes.flatMap(([one, a], i) => boxes.slice(0, i).filter(([, b]) => !apart(a, b)).map(([other]) => [one, other]));
}
