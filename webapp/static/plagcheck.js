// Behaviour that any page can ask for with a data attribute. Every page also works without it.
"use strict";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// Filters change the address without loading the page, so a form that leads back here reads it at the last moment.
document.addEventListener("submit", ({ target }) => {
  if ("return" in target.dataset) target.elements.next.value = location.pathname + location.search;
});

// The answer to a posted search is not kept, so Back would ask whether to post it again. Its place in the history keeps
// the query instead.
const search = document.querySelector("form[data-again]");
if (search?.dataset.again) {
  history.replaceState({ query: search.elements.query.value, weighting: search.elements.weighting.value }, "");
} else if (search && history.state?.query && !search.querySelector(".errorlist, [aria-invalid]")) {
  for (const name of ["query", "weighting"]) search.elements[name].value = history.state[name];
  search.submit();
}

// A page that the browser kept in memory may show names that have been hidden since.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.checkAll) {
    for (const box of document.getElementsByName(target.dataset.checkAll)) box.checked = target.checked;
  } else if (target.closest("[data-autosubmit]")) {
    target.form?.requestSubmit();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.type !== "range") return;
  const output = document.querySelector(`output[for="${target.id}"]`);
  if (output) output.value = localNumber(target.valueAsNumber, { minimumFractionDigits: 2 });
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);

  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.querySelector(button.dataset.copy);
  getSelection().selectAllChildren(source);
  // There is no clipboard on plain HTTP; the text is then left selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(source.textContent.trim());
  button.textContent = t("Copied");
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// After being signed out, or when the thing was deleted, the answer is a whole other page and not a part of this one.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = new URL(detail.pathInfo.requestPath, location).pathname;
  if (detail.xhr.status !== 404 && new URL(detail.xhr.responseURL).pathname === asked) return;
  detail.shouldSwap = false;
  location.reload();
});

// News of a check reloads the page, unless somebody has begun to read or to type in it: they are only told.
let inUse = false;
for (const use of ["input", "keydown", "pointerdown", "wheel"]) {
  document.addEventListener(use, () => (inUse ||= !document.querySelector(".waiting")), { passive: true });
}
document.addEventListener("htmx:load", ({ target }) => {
  if (target.id !== "news" || inUse) return;
  target.classList.add("visually-hidden");
  location.reload();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.getElementById("offline").hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (document.getElementById("offline").hidden = false));
}
