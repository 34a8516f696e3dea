// The form controls that tools/site/controls.py writes. A setting is a tick's state, or a text.

import { button } from "./elements.js";

class Control {
  constructor(row) {
    this.row = row;
    this.name = row.dataset.name;
    this.label = row.querySelector("label").textContent;
    this.input = row.querySelector("input, select");
    this.box = row.querySelector("input[type=text]");
    this.stops = JSON.parse(this.input.dataset.stops ?? "null");
    this.setting = this.read();
  }

  get options() {
    if (this.input.type === "checkbox") return [false, true];
    return this.stops ?? [...this.input.options].map(({ value }) => value);
  }

  read() {
    if (this.stops) return this.stops[this.input.valueAsNumber];
    return this.input.type === "checkbox" ? this.input.checked : this.input.value;
  }

  // `index` places a slider's handle, for a setting that lies between its stops.
  set(setting, index = this.stops?.indexOf(setting)) {
    this.setting = setting;
    this.advise("");
    if (this.stops) {
      this.input.value = index;
      this.input.setAttribute("aria-valuetext", setting);
      if (this.box) this.box.value = setting;
      else this.row.querySelector(".readout").textContent = setting;
    } else if (this.input.type === "checkbox") this.input.checked = setting;
    else if (this.input.value !== setting) this.input.value = setting;
  }

  advise(text) {
    this.row.querySelector(".control-advice").textContent = text;
  }
}

// Enable the controls in `root`. `moved(control)` hears of every change but typing.
export function controlsOf(root, moved) {
  const controls = [...root.querySelectorAll(".control")].map((row) => new Control(row));
  for (const control of controls.filter(({ input, box }) => input !== box)) {
    control.input.addEventListener("input", () => {
      control.set(control.read());
      moved(control);
    });
  }
  root.querySelector("fieldset").disabled = false;
  return controls;
}

export const settingsOf = (controls) =>
  Object.fromEntries(controls.map(({ name, setting }) => [name, setting]));

// Say what went wrong, with a button that calls `again`.
export function sayFailure(status, message, again) {
  status.replaceChildren(`${message} `, button("Try again", again));
}
