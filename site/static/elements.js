// Strings given to these become text, whatever they hold.

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label, press) {
  const made = element("button", "live-button", label);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

/** A framed message. `status` is one of a verdict's, or "" for a plain frame. */
export function framed(status, ...children) {
  const made = element("div", "live-result", ...children);
  made.dataset.status = status;
  return made;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
