// How every box that a reader types in behaves.

/** Make the box as tall as its text. */
export function fit(box) {
  // The gap stands in for the box while it is measured, so that the page does not jump.
  box.style.marginBottom = `${box.offsetHeight}px`;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  box.style.marginBottom = "";
}

/** Enter alone starts a new line of working, since a phone has no other way to. */
export function onCheckKeys(box, check) {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (!(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    check();
  });
}
