// A form with data-draft keeps its note and choice in this tab until they are saved, so that they outlast the end of
// a session, a reload, or Hide names.
"use strict";

{
  const prefix = `draft ${document.body.dataset.person} `;
  const keyOf = (form) => `${prefix}${form.id} ${new URL(form.getAttribute("action") ?? "", location).pathname}`;

  if (document.querySelector("main > .note.success")) sessionStorage.removeItem(sessionStorage.getItem("draft sent"));
  sessionStorage.removeItem("draft sent");

  for (const form of document.querySelectorAll("form[data-draft]")) {
    const { note, action } = form.elements;
    const draft = JSON.parse(sessionStorage.getItem(keyOf(form)));
    if (draft?.note && !note.value) {
      note.value = draft.note;
      if (action.type !== "hidden" && draft.action) action.value = draft.action;
      form.closest("details")?.setAttribute("open", "");
    }
    // Only the fields of a student's record that were touched are kept, so the rest show what colleagues have saved.
    const fields = draft?.fields ?? {};
    for (const [name, value] of Object.entries(fields)) {
      const field = form.elements[name];
      if (field) field.value = value;
      field?.closest?.("details")?.setAttribute("open", "");
    }
    form.addEventListener("input", ({ target }) => {
      if (target.closest("[data-record]")) fields[target.name] = target.value;
      sessionStorage.setItem(keyOf(form), JSON.stringify({ note: note.value, action: action.value, fields }));
    });
    form.addEventListener("submit", () => sessionStorage.setItem("draft sent", keyOf(form)));
    form.querySelector("[data-discard-draft]")?.addEventListener("click", () => sessionStorage.removeItem(keyOf(form)));
  }

  document.getElementById("sign-out")?.addEventListener("submit", () => sessionStorage.clear());
}
