// Space pauses and the arrows seek, whatever was clicked last.

import { LOOPS_PER_SECOND } from "./words.js";

const STEPS = { ArrowLeft: -10 * LOOPS_PER_SECOND, ArrowRight: 10 * LOOPS_PER_SECOND };
const PRESSABLE = "button, select, summary";

/** Space still presses a control that was reached from the keyboard. */
export function listenToKeys(transport) {
  let clicked = null;
  addEventListener("pointerdown", (event) => (clicked = event.target.closest(PRESSABLE)));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") clicked = null;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const pauses = key === " " && (target === clicked || !target.matches(PRESSABLE));
    if (!pauses && !STEPS[key]) return;
    event.preventDefault();
    if (target === clicked) target.blur(); // Or some browsers would still press it.
    if (!pauses) transport.seek(transport.loop + STEPS[key]);
    else if (!event.repeat) transport.toggle();
  });
}
