// Not a module, since a browser runs none in a page that it opened from a file.
if (location.protocol === "file:") {
  const notice = document.createElement("p");
  notice.className = "admonition from-disk";
  notice.textContent =
    "The checker cannot load, because this page was opened from a file. To have answers marked, " +
    "run “python -m http.server” in the page’s folder, and open the address that it prints.";
  document.querySelector("article")?.prepend(notice);
}
