// A link to one solution opens it. The index passes on links to its own anchors.

function arrive() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches(".solution-index a")) location.replace(target.href);
  else if (target?.id.startsWith("solution-")) target.closest("section").querySelector("details").open = true;
}

addEventListener("hashchange", arrive);
arrive();
