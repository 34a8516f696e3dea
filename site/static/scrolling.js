// Marks whatever is too wide for the page, so that it shows an arrow and takes the keyboard.

const SCROLLERS = ".equation, .derivation .line, .table-wrapper, pre, :not(.equation, .line) > .tex";

function isTooWide(box) {
  // The arrow is drawn in a border, which must not itself count as a lack of room.
  const room = box.dataset.scrolls ? box.offsetWidth : box.clientWidth;
  return box.scrollWidth > room + 2;
}

function mark(box, tooWide) {
  if (tooWide) {
    const atEnd = box.scrollLeft + box.clientWidth >= box.scrollWidth - 2;
    box.dataset.scrolls = atEnd ? "back" : "on";
    box.tabIndex = 0;
  } else if (box.dataset.scrolls) {
    delete box.dataset.scrolls;
    box.removeAttribute("tabindex");
  }
}

// All are measured before any is changed, so that the page is laid out once.
function review(boxes) {
  boxes.map(isTooWide).forEach((tooWide, index) => mark(boxes[index], tooWide));
}

const article = document.querySelector("article");
let planned = false;

function reviewSoon() {
  if (planned) return;
  planned = true;
  requestAnimationFrame(() => {
    planned = false;
    review([...article.querySelectorAll(SCROLLERS)]);
  });
}

new ResizeObserver(reviewSoon).observe(article);
new MutationObserver(reviewSoon).observe(article, { childList: true, subtree: true });
document.fonts.addEventListener("loadingdone", reviewSoon);
article.addEventListener("scroll", ({ target }) => target.dataset.scrolls && review([target]), true);
