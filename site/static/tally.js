// How the reader stands, in a chapter or in the whole book, and their answers as a file.

import { merge, read, save } from "./answer-file.js";
import { button, count, element, framed } from "./elements.js";
import { everything, keep, recall, trouble, watch } from "./store.js";
import { check, isBlank, SIGNS, standing } from "./verdicts.js";

const GROUPS = {
  right: [SIGNS.right, "right"],
  wrong: [SIGNS.wrong, "not yet"],
  unread: [SIGNS.unread, "not marked"],
  unanswered: ["◐", "not finished"],
  unchecked: ["…", "to check"],
  blank: [SIGNS.unanswered, "to do"],
};
const TROUBLES = {
  blocked: "This browser does not let the site store anything",
  full: "This browser's storage for the site is full",
};

const tally = document.querySelector(".tally");
const find = (selector) => tally.querySelector(selector);
const linksIn = (place) => [...place.querySelectorAll("a[data-id]")];
const unchecked = () => linksIn(tally).filter((link) => link.dataset.status === "unchecked");

function refresh() {
  let rightBefore = 0;
  for (const link of linksIn(tally)) {
    const { state, verdict } = standing(link.dataset.id);
    const group = state === "marked" ? verdict.status : state === "blank" ? state : "unchecked";
    rightBefore += state === "earlier" && verdict.status === "right";
    link.dataset.status = group;
    link.dataset.sign = GROUPS[group][0];
    link.ariaLabel = `${link.textContent} ${link.title}: ${GROUPS[group][1]}`;
  }
  for (const score of tally.querySelectorAll(".score")) {
    const links = linksIn(score.closest(".chapter, .tally"));
    const right = links.filter((link) => link.dataset.status === "right");
    score.textContent = `${right.length} of ${links.length} right`;
  }
  const legend = Object.entries(GROUPS).flatMap(([group, [sign, words]]) => {
    const { length } = linksIn(tally).filter((link) => link.dataset.status === group);
    return length ? [element("span", "", `${sign} ${length} ${words}`), " "] : [];
  });
  find(".legend").replaceChildren(...legend);
  const remarks = [
    rightBefore && `Of those to check, another edition of the book marked ${rightBefore} right.`,
    find(".chapter") && strangers(),
  ];
  find(".remarks").textContent = remarks.filter(Boolean).join(" ");
  find(".check-all").hidden = !unchecked().length;
  find(".check-all").textContent = `Check ${count(unchecked().length, "answer")}`;
}

function strangers() {
  const known = new Set(linksIn(tally).map((link) => link.dataset.id));
  const { length } = everything().filter(
    ([section, key]) => section === "answers" && !known.has(key.split(" ")[0]),
  );
  return length && `Also kept, and saved to your file: ${count(length, "answer")} from other editions.`;
}

async function checkAll() {
  const control = find(".check-all");
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  find(".failures").replaceChildren();
  for (const link of unchecked()) {
    try {
      await check(link.dataset.id, null, find(".progress"));
    } catch (error) {
      const where = error.kind === "load" ? "" : `${link.textContent}: `;
      find(".failures").append(framed("", where, error.message));
      if (error.kind === "load") break;
    }
  }
  control.ariaDisabled = null;
}

const report = (...messages) => find(".report").replaceChildren(...messages);

function saveAll() {
  const { length } = everything().filter(([, , text]) => !isBlank(text));
  if (!length) return report(framed("", "There is nothing to save yet."));
  report(framed("", `Look in your downloads for ${save()}, which has ${count(length, "answer")}.`));
}

async function load(file) {
  let entries;
  try {
    entries = await read(file);
  } catch (error) {
    const refusal = element("strong", "", `${file.name} was not loaded. `);
    return report(framed("wrong", refusal, error.message, " Your answers here are as they were."));
  }
  const { added, same, different } = merge(entries);
  const said = [
    `Loaded ${count(added.length, "answer")}.`,
    same.length && `You had ${same.length} already.`,
    different.length && `The file differs on ${different.length}, where yours have been kept.`,
  ];
  report(framed("", said.filter(Boolean).join(" ")), ...different.map(choice));
  refresh();
  if (added.length) await checkAll();
}

/** The two change places, so that a slip of the finger loses neither. */
function choice([section, key, text]) {
  const link = linksIn(tally).find(({ dataset }) => section === "answers" && dataset.id === key);
  const [kept, other] = [element("pre", "", recall(section, key)), element("pre", "", text)];
  const swap = button("Swap them", () => {
    const own = recall(section, key) ?? "";
    keep(section, key, text);
    [kept.textContent, other.textContent, text] = [text, own, own];
  });
  const name = element("strong", "", link ? `${link.textContent} ${link.title}` : key);
  const row = element("div", "choice", name, element("p", "", "Kept in this browser:"), kept);
  row.append(element("p", "", "The other, which is not kept:"), other, swap);
  return row;
}

if (tally) {
  const picker = find("input[type=file]");
  picker.addEventListener("change", async () => {
    if (picker.files.length) await load(picker.files[0]);
  });
  find(".load").addEventListener("click", () => {
    picker.value = ""; // or the same file could not be chosen twice
    picker.click();
  });
  find(".save").addEventListener("click", saveAll);
  find(".check-all").addEventListener("click", checkAll);
  for (const control of tally.querySelectorAll(":disabled")) control.disabled = false;
  watch(refresh);
  refresh();
}

// One notice, which stands wherever the reader is working when the browser refuses something.
const notice = framed("wrong", element("p", ""), button("Save to a file", save));
notice.classList.add("not-stored");
notice.role = "alert";

watch(() => {
  if (!trouble()) return notice.remove();
  const words =
    `${TROUBLES[trouble()]}, so what you type will be lost when you leave this page. ` +
    "You can still check it, and save it to a file.";
  if (notice.firstChild.textContent !== words) notice.firstChild.textContent = words;
  const typing = document.activeElement.closest(".live-box");
  const isAtTally = tally?.contains(document.activeElement) || !notice.isConnected;
  const place = typing ?? (isAtTally && tally?.querySelector(".report"));
  if (place && place.nextSibling !== notice) place.after(notice);
});
