// The answer box under each exercise. tools/site/answers.py writes its HTML.

import { element, framed } from "./elements.js";
import { typeset } from "./maths.js";
import { ask, warm } from "./runtime.js";
import { keep, note, noted, recall, watch } from "./store.js";
import { fit, onCheckKeys } from "./typing.js";
import { check, framesOf, isBlank, keyOf, standing } from "./verdicts.js";

const NOT_CURRENT = {
  changed: "You have changed your answer since this verdict.",
  earlier: "This verdict is from another edition of the book. Check again to bring it up to date.",
  damaged: "The verdict that was stored with this answer is damaged. Check the answer again.",
};

class Exercise {
  /** The book's own version has the seed null. */
  seed = null;
  checking = new Set();
  shown = null;

  constructor(root) {
    this.root = root;
    this.id = root.dataset.exercise;
    this.box = this.find("textarea");
    this.versions = new Map([[null, root]]);
    for (const template of root.querySelectorAll("template")) {
      this.versions.set(Number(template.dataset.seed), document.importNode(template.content, true));
    }
    for (const [seed, version] of this.versions) {
      this.versions.set(seed, [".question", ".help"].map((name) => version.querySelector(name)));
      this.wireHelp(version.querySelector(".help"), seed);
    }

    this.box.addEventListener("focus", () => this.getReady());
    this.box.addEventListener("input", () => this.keepText());
    onCheckKeys(this.box, () => this.check());
    this.find(".check").addEventListener("click", () => this.check());
    this.find(".another")?.addEventListener("click", () => this.turnTo(this.nextSeed()));
    this.find(".back")?.addEventListener("click", () => this.turnTo(null));
    for (const control of root.querySelectorAll(":disabled")) control.disabled = false;

    watch(() => this.refresh());
    const left = [...this.versions.keys()].find((seed) => `${seed}` === noted("shown", this.id));
    this.show(left ?? null);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get key() {
    return keyOf(this.id, this.seed);
  }

  getReady() {
    warm();
    const afterFirstLabel = "a) ".length;
    if (this.box.value === this.box.defaultValue) {
      this.box.setSelectionRange(afterFirstLabel, afterFirstLabel);
    }
  }

  keepText() {
    keep("answers", this.key, this.box.value === this.box.defaultValue ? null : this.box.value);
    fit(this.box);
  }

  async check() {
    const { key, seed } = this;
    const text = this.box.value;
    const asked = `${key}\n${text}`;
    if (this.checking.has(asked)) return;
    // Only now, or a screen reader would read out every stored verdict as the page loads.
    this.find(".verdict").ariaLive = "polite";
    if (isBlank(text)) {
      this.say(framed("", "Type your answer in the box first."));
      return this.box.focus();
    }
    this.checking.add(asked);
    this.say();
    this.find(".check").scrollIntoView({ block: "nearest" });
    const error = await check(this.id, seed, this.find(".progress")).catch((error) => error);
    this.checking.delete(asked);
    if (asked !== `${this.key}\n${this.box.value}`) return;
    this.shown = null;
    if (error) this.say(framed("", error.message));
    else this.refresh();
  }

  /** Bring the box and its verdict into line with what is stored. */
  refresh() {
    const text = recall("answers", this.key) ?? this.box.defaultValue;
    if (text !== this.box.value) {
      this.box.value = text;
      fit(this.box);
    }
    const { state, verdict } = standing(this.key);
    const shown = JSON.stringify([this.key, state, verdict]);
    if (shown === this.shown) return;
    this.shown = shown;
    const warning = state in NOT_CURRENT ? [element("p", "not-current", NOT_CURRENT[state])] : [];
    this.say(...warning, ...(verdict ? framesOf(verdict) : []));
    if (verdict) this.find(".verdict").dataset.status = state === "marked" ? verdict.status : state;
  }

  say(...messages) {
    const place = this.find(".verdict");
    delete place.dataset.status;
    place.replaceChildren(...messages);
    typeset(place);
  }

  /** In turn, so that none comes again until all have been seen. */
  nextSeed() {
    const seeds = [...this.versions.keys()].slice(1);
    const last = seeds.indexOf(this.seed ?? Number(noted("dealt", this.id)));
    return seeds[(last + 1) % seeds.length];
  }

  turnTo(seed) {
    note("shown", this.id, seed && `${seed}`);
    if (seed) note("dealt", this.id, `${seed}`);
    this.find(".verdict").ariaLive = null;
    this.show(seed);
    this.find(".question").focus({ preventScroll: true });
    this.find(".question").scrollIntoView({ block: "nearest" });
  }

  show(seed) {
    if (seed !== this.seed) {
      const [question, help] = this.versions.get(seed);
      this.find(".question").replaceWith(question);
      this.find(".help").replaceWith(help);
      typeset(question);
    }
    this.seed = seed;
    this.find(".back")?.toggleAttribute("hidden", seed === null);
    this.find(".another")?.toggleAttribute("hidden", this.nextSeed() === seed);
    this.refresh();
  }

  wireHelp(help, seed) {
    for (const fold of help.querySelectorAll("details")) {
      fold.addEventListener("toggle", () => fold.open && this.unfold(fold, seed));
    }
    const run = help.querySelector(".simulate");
    run?.addEventListener("click", () => this.simulate(run, seed));
  }

  /** The page has the book's own solution. Any other is worked, and proved, when it is wanted. */
  async unfold(fold, seed) {
    const place = fold.querySelector(".to-work");
    if (place) {
      place.className = "";
      place.replaceChildren(element("div", "progress"));
      try {
        place.innerHTML = await ask("answers.solution", { id: this.id, seed }, place.firstChild);
      } catch (error) {
        const instead = "Go back to the book's version for a solution that is already here.";
        place.replaceChildren(framed("", `${error.message} ${instead}`));
        place.className = "to-work";
      }
    }
    typeset(fold);
  }

  async simulate(button, seed) {
    if (button.ariaDisabled) return;
    const [progress, results] = button.closest("details").querySelectorAll(".progress, .runs");
    const run = results.childElementCount + 1;
    button.ariaDisabled = "true";
    try {
      const estimate = await ask("answers.simulate", { id: this.id, seed, run }, progress);
      results.append(element("li", "", `Seed ${run} gives ${estimate}`));
      button.textContent = "Run it with another seed";
    } catch (error) {
      progress.replaceChildren(framed("", error.message));
    }
    button.ariaDisabled = null;
  }
}

const exercises = [...document.querySelectorAll(".exercise")].map((root) => new Exercise(root));

let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) exercises.forEach(({ box }) => fit(box));
  width = innerWidth;
});
