// Calculators: the notebook's own code runs in the worker, on the settings of these controls.

import { controlsOf, sayFailure, settingsOf } from "./controls.js";
import { typeset } from "./maths.js";
import { ask, warm } from "./runtime.js";

const roots = [...document.querySelectorAll(".calculator")];
const cells = JSON.parse(roots[0]?.dataset.cells ?? "[]");

const FAILURES = {
  load: "The calculator could not be loaded. Check your connection.",
  timeout: "That took too long, so it was stopped. The notebook has no time limit.",
  bug: "Something went wrong in the calculator. The fault is ours, not yours.",
};

class Calculator {
  constructor(root, number) {
    this.root = root;
    this.number = number;
    this.reads = JSON.parse(root.dataset.reads);
    this.result = root.querySelector(".calculator-result");
    this.status = root.querySelector(".explorer-status");
    this.controls = controlsOf(root, update);
    this.entered = new Map(); // what was typed beside a slider, until Python has read it
    this.failed = null; // the question that could not be answered
    for (const control of this.controls.filter(({ box }) => box)) {
      control.box.addEventListener("input", update);
      control.box.addEventListener("blur", () => this.enter(control));
      control.box.addEventListener("keydown", ({ key }) => key === "Enter" && this.enter(control));
    }
    root.addEventListener("focusin", warm, { once: true });
    typeset(this.result);
  }

  enter(control) {
    if (!isEdited(control)) return;
    if (control.stops) this.entered.set(control, control.box.value);
    else control.set(control.box.value);
    update();
  }

  // Every control that the result depends on, another calculator's too.
  get inputs() {
    return this.reads.flatMap((number) => calculators[number].controls);
  }

  get question() {
    return JSON.stringify(this.inputs.map(({ setting }) => setting));
  }

  get job() {
    return JSON.stringify([this.question, ...this.entered.values()]);
  }

  get hasWork() {
    return (this.entered.size > 0 || this.question !== this.answered) && this.job !== this.failed;
  }

  // Dim a result that is not for what the controls now show, and say why.
  mark() {
    const edited = this.inputs.some(isEdited);
    this.result.setAttribute("aria-busy", edited || this.question !== this.answered);
    if (this.job !== this.failed) this.failed = null;
    this.result.classList.toggle("failed", this.failed !== null);
    if (this.failed || this === working) return;
    if (this.hasWork) this.status.textContent = "Working it out…";
    else this.status.textContent = edited ? "Press Enter to use what you typed." : "";
  }

  async work() {
    const job = this.job;
    try {
      const [entry] = this.entered;
      await (entry ? this.read(...entry) : this.calculate());
    } catch (error) {
      this.failed = job;
      sayFailure(this.status, FAILURES[error.kind] ?? error.message, () => {
        for (const calculator of calculators) calculator.failed = null;
        update();
      });
    }
  }

  async read(control, typed) {
    const args = { cells, number: this.number, name: control.name, typed };
    const found = await ask("calculators.read", args, this.status).catch((error) => {
      if (error.kind !== "input") throw error;
      return { advice: error.message };
    });
    if (this.entered.get(control) === typed) this.entered.delete(control);
    if (control.box.value !== typed) return; // the reader has moved on
    if (found.advice) {
      control.box.value = control.setting;
      control.advise(`${found.advice} It is still ${control.setting}.`);
    } else control.set(found.text, found.index);
  }

  async calculate() {
    const question = this.question;
    const settings = calculators.map(({ controls }) => settingsOf(controls));
    const args = { cells, number: this.number, settings };
    const { html, advice } = await ask("calculators.calculate", args, this.status);
    if (question !== this.question) return;
    this.result.classList.toggle("advice", Boolean(advice));
    if (advice) this.result.textContent = advice;
    else this.result.innerHTML = html;
    typeset(this.result);
    if (advice && this.root.contains(document.activeElement)) this.result.scrollIntoView({ block: "nearest" });
    this.answered = question;
  }
}

const isEdited = ({ box, setting }) => box !== null && box.value !== setting;

let working = null;

// One question goes to the worker at a time, so changes that were overtaken are never computed.
async function update() {
  calculators.forEach((calculator) => calculator.mark());
  if (working) return;
  working = calculators.find((calculator) => calculator.hasWork);
  if (!working) return;
  await working.work();
  working = null;
  update();
}

const calculators = roots.map((root, number) => new Calculator(root, number));
for (const calculator of calculators) calculator.answered = calculator.question;
