/** Keeps a tap from landing on a control that came under the finger while it was on its way. */

/** Nobody sees a control and hits it in less. */
const REACTION_MILLISECONDS = 400;

/** From now on, a control in `root` takes no tap just after it has appeared or moved. Keys still work it. */
export function guardTaps(root: Element): void {
  let places = new Map<Element, DOMRect>();
  new MutationObserver(() => {
    const before = places;
    places = new Map([...root.querySelectorAll(".button, .choice")].map((one) => [one, placeOf(one)]));
    for (const [control, place] of places) {
      // A press that has begun on a control was meant for it.
      if (isAt(before.get(control), place) || control.matches(":active")) continue;
      control.animate({ pointerEvents: ["none", "none"] }, REACTION_MILLISECONDS);
    }
  }).observe(root, { childList: true, subtree: true });
}

/** On the page, so that scrolling is no move. */
function placeOf(control: Element): DOMRect {
  const { x, y, width, height } = control.getBoundingClientRect();
  return new DOMRect(x + scrollX, y + scrollY, width, height);
}

function isAt(old: DOMRect | undefined, { x, y, width, height }: DOMRect): boolean {
  return !!old && Math.abs(old.x - x) <= width / 2 && Math.abs(old.y - y) <= height / 2;
}
