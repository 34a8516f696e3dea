// Type is never shrunk to fit. What a slide has no room for goes on to another, under the same heading.

// A figure's size as a multiple of its size in the notebook, where its labels are 13 pixels high.
const SMALLEST_FIGURE = 1.2;
const LARGEST_FIGURE = 1.8;
const NARROWEST_COLUMN = 310;
const ROWS = ".step, li, tbody tr";

const partsOf = (slide) => [...slide.querySelectorAll(":scope > div")];
const isTooWide = (part) => part.scrollWidth > part.clientWidth + 3; // italics lean out a little

function fit(slide) {
  if (spreadOut(slide)) return;
  slide.querySelectorAll(".steps").forEach(placeReasons);
  const next = slide.cloneNode();
  next.append(...[...slide.querySelectorAll(":scope > :not(div)")].map((it) => it.cloneNode(true)));
  const moved = [];
  while (!arrange(slide) && partsOf(slide).length > 1) {
    moved.unshift(slide.removeChild(partsOf(slide).at(-1)));
  }
  moved.unshift(...overflowingRows(slide));
  if (moved.length) {
    moved[0].classList.remove("fragment");
    next.append(...moved);
    slide.after(next);
    spreadOut(slide);
    fit(next);
  }
}

/** Larger type, and a line for each sentence, where there is room. Says whether there was. */
function spreadOut(slide) {
  if (slide.querySelector(":scope > div img")) return false;
  return ["large spaced", "large", "spaced", ""].find((look) => {
    slide.className = look;
    return !look || (room(slide) >= 10 && !partsOf(slide).some(isTooWide));
  });
}

/** In a column of their own, unless that makes a line break. */
function placeReasons(steps) {
  if (isTooWide(steps)) steps.classList.add("wide");
}

/** Pixels left under the slide's last part. Negative if it overflows. */
function room(slide) {
  const floor = slide.getBoundingClientRect().bottom - parseFloat(getComputedStyle(slide).paddingBottom);
  const text = partsOf(slide).filter((part) => !part.matches(".beside"));
  return floor - Math.max(...text.map((part) => part.getBoundingClientRect().bottom));
}

/** Makes the slide's figure as large as it can be, and says whether everything fits. */
function arrange(slide) {
  const [figure, ...others] = slide.querySelectorAll(":scope > div img");
  if (!figure) return room(slide) >= 0;
  const parts = partsOf(slide);
  const frame = parts.find((part) => part.contains(figure));
  const width = Number(figure.getAttribute("width")) || figure.naturalWidth;
  const height = (width * figure.naturalHeight) / figure.naturalWidth;
  const place = (scale, isBeside) => {
    figure.style.width = `${Math.max(scale, 0) * width}px`;
    frame.classList.toggle("beside", isBeside);
    slide.style.setProperty("--beside", isBeside ? `${scale * width + 24}px` : "0px");
    frame.style.top = isBeside ? `${slide.firstElementChild.offsetHeight + 44}px` : "";
  };

  place(0, false);
  const across = frame.clientWidth;
  const under = Math.min(LARGEST_FIGURE, across / width, room(slide) / height);
  const down = room(slide) + parts.at(-1).getBoundingClientRect().bottom - parts[0].getBoundingClientRect().top;
  const widest = Math.min(LARGEST_FIGURE, (across - NARROWEST_COLUMN - 24) / width, down / height);
  for (let scale = widest; parts.length > 1 && scale > Math.max(under, SMALLEST_FIGURE); scale -= 0.05) {
    place(scale, true);
    if (!others.length && room(slide) >= 0 && !parts.some(isTooWide)) return true;
  }
  place(under, false);
  return under >= Math.min(SMALLEST_FIGURE, across / width) && !others.length;
}

/** Cuts a derivation, list or table that is too tall by itself. Gives the rest of it, if any. */
function overflowingRows(slide) {
  const [part] = partsOf(slide);
  const rows = [...part.querySelectorAll(ROWS)];
  if (room(slide) >= 0 || rows.length < 3) return [];
  const rest = part.cloneNode(true);
  while (room(slide) < 0 && rows.length > 2) rows.pop().remove();
  // A derivation starts again from the line that it had reached.
  const done = rows.length - rows[0].matches(".step");
  const copies = [...rest.querySelectorAll(ROWS)];
  copies.slice(0, done).forEach((row) => row.remove());
  copies[done].classList.remove("fragment");
  rest.querySelector(".given")?.remove();
  rest.querySelector("ol")?.setAttribute("start", part.querySelector("ol").start + done);
  return [rest];
}
