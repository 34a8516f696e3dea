// Typesets the JSON list of formulas on standard input. The argument is the path of KaTeX.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { default: katex } = await import(pathToFileURL(process.argv[2]));

function typeset(tex) {
  try {
    // The annotation repeats the TeX, which nothing reads.
    return { html: katex.renderToString(tex, { strict: "ignore" }).replace(/<annotation .*<\/annotation>/s, "") };
  } catch (error) {
    return { error: error.message };
  }
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(typeset)));
