// The book's own mathematics is typeset when the site is built. This is for what arrives later.

let loading;

function loadKatex() {
  loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = new URL("katex/katex.min.js", import.meta.url);
    script.onload = () => resolve(window.katex);
    script.onerror = () => resolve((loading = undefined));
    document.head.append(script);
  });
  return loading;
}

/** Typesets what probmath.live.html marked as TeX inside `element`. Without KaTeX, the TeX stays. */
export async function typeset(element) {
  const waiting = () => element.querySelectorAll(".tex:not(.typeset)");
  const katex = waiting().length && (await loadKatex());
  for (const formula of katex ? waiting() : []) {
    katex.render(formula.textContent, formula, { throwOnError: false, strict: "ignore" });
    formula.classList.add("typeset");
  }
}
