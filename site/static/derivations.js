// A derivation that the reader can edit and have checked. tools/site/derivations.py places them.

import { button, element, framed } from "./elements.js";
import { typeset } from "./maths.js";
import { ask, warm } from "./runtime.js";
import { everything, keep, recall, watch } from "./store.js";
import { fit, onCheckKeys } from "./typing.js";

const SECTION = "derivations";
const SECONDS = 120; // A derivation is many checks, and each has a limit of its own in Python.

class Editor {
  /** `original` is the book's text, which is empty for the blank derivation. */
  constructor(key, original) {
    this.key = key;
    this.original = original;
    this.box = element("textarea", "live-box");
    Object.assign(this.box, { ariaLabel: "Your derivation", rows: 4, spellcheck: false });
    for (const help of ["autocapitalize", "autocorrect"]) this.box.setAttribute(help, "off");
    this.progress = element("div", "progress");
    this.result = element("div", "checked");
    this.result.ariaLive = "polite";

    const check = button("Check", () => this.check());
    check.classList.add("primary");
    this.reset = button("", () => this.startAgain());
    const actions = element("div", "actions", check, this.reset);
    this.parts = [this.box, actions, this.progress, this.result];

    this.box.addEventListener("focus", () => warm());
    this.box.addEventListener("input", () => this.keepText(this.box.value));
    onCheckKeys(this.box, () => this.check());
    watch(() => this.refresh());
  }

  get text() {
    return recall(SECTION, this.key) ?? this.original;
  }

  keepText(text, setAside = null) {
    this.setAside = setAside;
    keep(SECTION, this.key, text === this.original ? null : text);
  }

  /** Pressed again, it gives back what it took away. */
  startAgain() {
    if (this.setAside) this.keepText(this.setAside);
    else if (this.text !== this.original) this.keepText(this.original, this.text);
  }

  refresh() {
    if (this.box.value !== this.text) this.box.value = this.text;
    if (this.text !== this.original) this.setAside = null;
    const again = this.original ? "Back to the book's" : "Clear";
    this.reset.textContent = this.setAside ? "Bring mine back" : again;
    this.reset.hidden = !this.setAside && this.text === this.original;
    // A "Proved" must never stand under lines that it was not said of.
    if (this.checked !== this.text) this.result.replaceChildren();
    fit(this.box);
  }

  async check() {
    const text = this.text;
    if (this.checking === text) return;
    this.checking = text;
    this.result.replaceChildren();
    const shown = element("div");
    try {
      const reply = await ask("derivations.check", { text }, this.progress, { seconds: SECONDS });
      shown.innerHTML = reply.lines;
      shown.append(framed(reply.status, element("strong", "", reply.heading), " ", reply.why));
      await typeset(shown);
    } catch (error) {
      shown.append(framed("", error.message));
    }
    if (this.checking === text) this.checking = null;
    if (text !== this.text) return;
    this.checked = text;
    this.result.replaceChildren(shown);
  }
}

function underTheBooks(root) {
  const { key, text } = root.dataset;
  const summary = element("summary", "", "Edit and check");
  const fold = element("details", "", summary);
  const link = element("a", "", "How to write a derivation");
  link.href = "your-derivations.html#how-to-write-one";
  let editor;
  fold.addEventListener("toggle", () => {
    if (!editor) {
      editor = new Editor(key, text);
      fold.append(...editor.parts, element("p", "advice", link));
    }
    editor.refresh();
  });
  root.append(fold);
  fold.open = recall(SECTION, key) !== null;
}

/** Every edit is listed here too, so none is out of reach when a later edition changes its page. */
function withAllEdits(root) {
  const blank = new Editor(root.dataset.key, "");
  root.append(...blank.parts);
  blank.refresh();
  for (const [section, key, text] of everything()) {
    if (section !== SECTION || key === blank.key) continue;
    const start = text.split("\n").find((row) => !row.startsWith("Given")) ?? "";
    const page = key.split("/")[0].replaceAll("-", " ");
    const summary = element("summary", "", `Your edit in ${page}: ${start.slice(0, 40)}`);
    root.append(element("details", "", summary, element("pre", "", text)));
  }
}

for (const root of document.querySelectorAll(".editor")) {
  (root.dataset.text ? underTheBooks : withAllEdits)(root);
}
