// Explorers: controls choose among frames that were drawn when the site was built.

import { controlsOf, sayFailure } from "./controls.js";
import { element } from "./elements.js";
import { typeset } from "./maths.js";
import { destination, lineThrough } from "./places.js";

const NEIGHBOURS = 3; // frames fetched ahead, on each side of a control that has moved

class Explorer {
  constructor(root) {
    this.root = root;
    this.frame = root.querySelector(".explorer-frame");
    this.picture = root.querySelector(".explorer-picture");
    this.notes = root.querySelector(".explorer-notes");
    this.status = root.querySelector(".explorer-status");
    this.places = JSON.parse(root.dataset.places);
    this.here = this.places[0];
    this.touched = []; // the axes that the reader has moved, the latest first
    this.loaded = new Map();
    this.controls = controlsOf(root, (control) => this.moved(control));
    this.controls.forEach((control, axis) => {
      const { input, row } = control;
      row.addEventListener("focusin", () => this.fetchNear(axis));
      input.addEventListener("pointerdown", () => (control.dragged = true));
      input.addEventListener("keydown", () => (control.dragged = false));
      input.addEventListener("change", () => (control.dragged = false));
      const button = row.querySelector("button");
      button?.addEventListener("click", () => (this.player ? this.pause() : this.play(axis, button)));
    });
  }

  moved(control) {
    const axis = this.controls.indexOf(control);
    const stop = control.options.indexOf(control.setting);
    // A key moves a slider by one stop, so it must not be sent back to the nearest frame.
    const way = control.dragged ? "nearest" : stop > this.here[axis] ? "up" : "down";
    if (this.player?.axis === axis) this.pause();
    this.move(axis, stop, control.stops && way);
  }

  move(axis, stop, skipping) {
    // Controls that give way come back if the same control moves on to where they can.
    if (this.touched[0] !== axis) this.held = this.here;
    this.touched = [axis, ...this.touched.filter((other) => other !== axis)];
    const place = destination(this.places, this.held, axis, stop, { skipping, touched: this.touched });
    const displaced = this.controls.filter((_, n) => n !== axis && place[n] !== this.held[n]);
    this.controls.forEach((control, n) => {
      control.set(control.options[place[n]]);
      control.row.classList.toggle("displaced", displaced.includes(control));
    });
    const names = displaced.map(({ label }) => label).join(", ");
    this.remark = names && `To match a drawn picture, this also changed: ${names}.`;
    this.here = place;
    return this.show();
  }

  async show() {
    const place = this.here;
    this.frame.setAttribute("aria-busy", true);
    this.status.textContent = this.remark;
    const frame = await this.load(place).catch(() => null);
    if (place !== this.here) return; // overtaken
    this.frame.classList.toggle("failed", !frame);
    if (!frame) {
      this.pause();
      sayFailure(this.status, "That picture could not be fetched.", () => this.show());
      return;
    }
    this.notes.style.minHeight = `${this.notes.offsetHeight}px`;
    this.picture.replaceChildren(frame.picture);
    this.notes.replaceChildren(frame.notes);
    this.frame.setAttribute("aria-busy", false);
    this.fetchNear(this.touched[0]);
  }

  // A frame's elements, ready to be painted in the page's present theme.
  async load(place) {
    this.contents ??= fetch(this.root.dataset.frames).then((response) => response.json());
    const contents = await this.contents.catch((error) => {
      this.contents = null;
      throw error;
    });
    if (!this.loaded.has(place)) {
      const { picture, notes } = contents[this.places.indexOf(place)];
      this.loaded.set(place, { picture: parsed(picture), notes: parsed(notes) });
    }
    const frame = this.loaded.get(place);
    const image = frame.picture.querySelector(`.only-${theme()} img`);
    if (image) image.loading = "eager";
    await Promise.all([image?.decode(), typeset(frame.notes)]).catch((error) => {
      this.loaded.delete(place);
      throw error;
    });
    return frame;
  }

  fetchNear(axis) {
    const line = lineThrough(this.places, this.here, axis);
    const at = line.indexOf(this.here);
    for (const place of line.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)) {
      if (place !== this.here) this.load(place).catch(() => {}); // said when it is wanted
    }
  }

  // From the next frame to the last, or from the first if this is the last.
  async play(axis, button) {
    const player = (this.player = { axis, button });
    button.textContent = "Pause";
    this.notes.ariaLive = "off";
    const stops = () => {
      const line = lineThrough(this.places, this.here, axis).map((place) => place[axis]);
      return line.length > 1 ? line : [...this.controls[axis].options.keys()];
    };
    const following = () => stops().find((stop) => stop > this.here[axis]);
    let stop = following() ?? stops()[0];
    while (this.player === player && stop !== undefined) {
      this.held = this.here;
      await this.move(axis, stop, "up");
      if (following() !== undefined) await rest(button.dataset.seconds);
      stop = following();
    }
    if (this.player === player) this.pause();
  }

  pause() {
    if (this.player) this.player.button.textContent = "Play";
    this.player = null;
    this.notes.ariaLive = "polite";
  }
}

const rest = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// The site's own HTML, never a reader's.
const parsed = (innerHTML) => Object.assign(element("div", ""), { innerHTML });

function theme() {
  const chosen = document.body.dataset.theme;
  if (chosen === "light" || chosen === "dark") return chosen;
  return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}

for (const root of document.querySelectorAll(".explorer")) new Explorer(root);
