// The pair page: choosing a passage or a rare term brings it into view in both texts.
"use strict";

const panes = [...document.querySelectorAll(".pane .prose")];
const passages = [...(document.getElementById("passages")?.content.children ?? [])];
let current = 0;

const offsetIn = (pane, element) => element.getBoundingClientRect().top - pane.getBoundingClientRect().top;

function reveal(pane, element, offset = pane.clientHeight / 5) {
  if (element) pane.scrollTo({ top: pane.scrollTop + offsetIn(pane, element) - offset });
}

function light(elements, style) {
  for (const element of document.querySelectorAll(`#compare .${style}`)) element.classList.remove(style);
  for (const element of elements) element?.classList.add(style);
}

// The text in which the passage was clicked stays still, and the other is brought level with it.
function choose(number, from) {
  current = number;
  const selector = `[data-passage="${number}"]`;
  light(document.querySelectorAll(`#compare ${selector}`), "lit");
  const level = from && Math.min(offsetIn(from, from.querySelector(selector)), from.clientHeight - 80);
  for (const pane of panes) {
    if (pane !== from) reveal(pane, pane.querySelector(selector), from ? level : undefined);
  }

  const passage = passages[number - 1];
  document.getElementById("about").textContent = t("Passage {number} of {total}: {about}", { number, total: passages.length, about: passage.textContent });
  const setAside = document.getElementById("set-aside");
  if (!setAside) return;
  setAside.hidden = false;
  for (const name of ["start", "end"]) setAside.querySelector(`[name=${name}]`).value = passage.dataset[name];
}

function step(by) {
  const next = current + by;
  choose(next < 1 ? passages.length : next > passages.length ? 1 : next);
  document.getElementById("stepper").scrollIntoView({ block: "nearest" });
}

function showTerm({ a, b }) {
  const uses = panes.map((pane, side) => pane.querySelector(`[data-term="${side ? b : a}"]`));
  light(uses, "found");
  panes.forEach((pane, side) => reveal(pane, uses[side]));
  document.getElementById("compare").scrollIntoView({ block: "nearest" });
}

const showFile = (listing) => reveal(listing.closest(".prose"), listing, 0);

if (panes.length) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-step], [data-a], [data-file], #compare [data-passage]");
    if (!control) return;
    event.preventDefault();
    if (control.dataset.step) step(Number(control.dataset.step));
    else if (control.dataset.passage) choose(Number(control.dataset.passage), control.closest(".prose"));
    else if (control.hash) showFile(document.querySelector(control.hash));
    else showTerm(control.dataset);
  });

  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!by || modified || !passages.length || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    step(by);
  });

  for (const pane of panes) {
    const frame = document.getElementById(pane.id.replace("text", "window"));
    const draw = () => {
      frame.setAttribute("y", (100 * pane.scrollTop) / pane.scrollHeight);
      frame.setAttribute("height", (100 * pane.clientHeight) / pane.scrollHeight);
    };
    pane.addEventListener("scroll", draw, { passive: true });
    new ResizeObserver(draw).observe(pane);
  }

  // A copied paragraph far down an essay should not open on two screens of unrelated text.
  for (const pane of panes) {
    const first = pane.querySelector('[data-passage="1"]');
    if (first && offsetIn(pane, first) > pane.clientHeight / 3) reveal(pane, first);
  }
  document.getElementById("compare").classList.add("ready");
}
