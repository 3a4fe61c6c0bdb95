// Sentences and numbers in the page's language, for the other scripts.
"use strict";

// A {name} in the sentence is filled from `values`. Give the sentence as one plain string, so that the server finds it.
function t(sentence, values) {
  const translated = JSON.parse(document.getElementById("sentences").textContent)[sentence] ?? sentence;
  return translated.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

const localNumber = (number, options) => number.toLocaleString(document.documentElement.lang, options);
