// Typesets the deck, fits it to its slides, and hands it to reveal.js.

const span = (className, textContent = "") =>
  Object.assign(document.createElement("span"), { className, textContent });

function typeset(formula) {
  // The speaker's window has none of KaTeX's styles.
  const output = formula.closest(".notes") ? "mathml" : "htmlAndMathml";
  katex.render(formula.textContent, formula, { output, throwOnError: false, strict: "ignore" });
  // Or a line could end between a formula and its comma.
  const after = formula.nextSibling;
  const stop = after?.nodeType === Node.TEXT_NODE && after.data.match(/^[,.:;?!)]+/);
  const end = formula.querySelector(".katex-html")?.lastElementChild;
  if (stop && end) {
    end.append(span("stop", stop[0]));
    after.deleteData(0, stop[0].length);
  }
}

function markSentences(paragraph) {
  const firstStop = (text) => text.data.match(/[.?!]["”)]* (?=[A-Z"(]|$)/);
  for (let text of [...paragraph.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
    for (let end; (end = firstStop(text)); ) {
      text = text.splitText(end.index + end[0].length);
      text.before(span("between-sentences"));
    }
  }
}

async function start() {
  const deck = document.querySelector(".reveal");
  deck.classList.add("measuring");
  deck.querySelectorAll("section > div > p").forEach(markSentences);
  deck.querySelectorAll(".tex").forEach(typeset);
  deck.querySelectorAll(".step + .step").forEach((step) => step.classList.add("fragment"));
  deck.getBoundingClientRect(); // Fonts are fetched only once a layout needs them.
  const pictures = [...document.images].map((picture) => picture.decode());
  await Promise.allSettled([document.fonts.ready, ...pictures]);
  deck.querySelectorAll("section > section").forEach(fit);
  deck.classList.remove("measuring");
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    hash: true,
    navigationMode: "linear",
    scrollActivationWidth: null,
    slideNumber: "c/t",
    transition: "none",
    controlsTutorial: false,
    plugins: [RevealNotes],
  });
}

start();
