// The look that the report and the case file share. Nothing depends on colour: they are printed and photocopied.

#import "code.typ": listing, renamings
#import "words.typ": data, t

#let copied = ("wording", "code", "answer", "data")
#let muted = luma(85)
#let rule = 0.5pt + luma(175)
#let shade = luma(222)

// A name keeps its own direction, whatever stands beside it.
#let isolate(name) = "\u{2068}" + name + "\u{2069}"
#let both(pair) = t("{a} and {b}", a: isolate(pair.a), b: isolate(pair.b))
#let small(body) = text(size: 8.5pt, fill: muted, body)
#let note(body) = block(width: 100%, inset: (left: 9pt, y: 3pt), stroke: (left: 2pt + black), body)

#let paper(kind, footer, subtitle, body) = {
  set document(title: kind + ": " + data.title, keywords: "Made by PlagCheck")
  set text(font: "Libertinus Serif", size: 10.5pt, lang: data.language.split("-").first(), hyphenate: false, ligatures: false)
  set par(leading: 0.6em, spacing: 0.95em)
  set page(paper: "a4", margin: (x: 20mm, top: 20mm, bottom: 26mm), footer: context small(grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    footer,
    t("{page} of {pages}", page: counter(page).display(), pages: counter(page).final().first()),
  )))
  set table(stroke: (x, y) => (bottom: rule), inset: (x: 4pt, y: 5pt))
  set list(indent: 2pt)
  show heading.where(level: 1): set text(size: 14pt)
  show heading.where(level: 1): set block(above: 1.7em, below: 0.8em)
  show heading.where(level: 2): set text(size: 11.5pt)
  show heading.where(level: 2): set block(above: 1.7em, below: 0.7em)

  block(below: 8pt, text(size: 9pt, tracking: 0.08em, fill: muted, upper(kind)))
  block(below: 10pt, text(size: 20pt, weight: "bold", data.title))
  block(below: 14pt, text(size: 12pt, subtitle))
  if sys.inputs.fonts == "missing" {
    note(t("Some characters are shown as boxes, because the computer that made this PDF has no font for them. Install the Noto fonts there and export it again."))
  }
  body
}

#let caution = [
  #t("Similar text is a reason to look, and no proof of misconduct. PlagCheck cannot tell who wrote a passage first, or whether the students were allowed to work together.")
]

#let totals(cells) = block(stroke: (y: rule), inset: (y: 10pt), grid(
  columns: cells.map(_ => 1fr),
  column-gutter: 12pt,
  row-gutter: 7pt,
  ..cells.map(cell => text(size: 19pt, weight: "bold", cell.first())),
  ..cells.map(cell => text(size: 9.5pt, fill: muted, cell.last())),
))

#let header(..titles) = table.header(..titles.pos().map(title => text(size: 8.5pt, weight: "bold", title)))

#let facts(rows) = table(
  columns: (34mm, 1fr),
  inset: (x: 4pt, y: 3.5pt),
  ..rows.map(((label, value)) => (text(fill: muted, label), value)).flatten(),
)

// Wording has a filled square and paraphrase an open ring.
#let badge(number, kind) = box(
  fill: if kind in copied { black } else { white },
  stroke: 0.7pt + black,
  radius: if kind in copied { 1pt } else { 6pt },
  inset: (x: 3pt),
  outset: (y: 2pt),
  baseline: -0.5pt,
  text(size: 7.5pt, weight: "bold", fill: if kind in copied { white } else { black }, str(number)),
)

#let run(piece) = {
  for opened in piece.at("opens", default: ()) { badge(opened.number, opened.kind) + sym.space.nobreak }
  if "label" in piece { text(size: 7.5pt, fill: muted, "[" + upper(piece.label) + "] ") }
  let body = if "term" in piece { strong(piece.text) } else { piece.text }
  let kind = piece.at("kind", default: none)
  if "aside" in piece {
    text(fill: luma(105), style: "italic", body)
  } else if kind == "paraphrase" {
    underline(stroke: (thickness: 0.9pt, dash: "dotted"), offset: 2.5pt, evade: false, body)
  } else if "differs" in piece {
    underline(stroke: 0.6pt, offset: 2.5pt, evade: false, body)
  } else if kind in copied {
    highlight(fill: shade, top-edge: 0.85em, bottom-edge: -0.27em, body)
  } else {
    body
  }
}

#let prose(paragraphs, kind: none) = for paragraph in paragraphs {
  if "lines" in paragraph {
    listing(paragraph, piece => run((kind: kind) + piece))
    continue
  }
  set text(dir: if paragraph.rtl { rtl } else { ltr })
  block(width: 100%, par(paragraph.runs.map(piece => run((kind: kind) + piece)).join()))
}

#let legend(aside: false) = block(text(size: 9pt, (
  run((text: t("shared wording or code"), kind: "wording", opens: ((number: 1, kind: "wording"),))),
  run((text: t("words that differ"), differs: true)),
  run((text: t("similar meaning"), kind: "paraphrase", opens: ((number: 2, kind: "paraphrase"),))),
  run((text: t("rare term in both"), term: true)),
  ..if aside { (run((text: t("set aside, not counted"), aside: true)),) },
).join(h(1.5em, weak: true) + sym.zws)))

#let reasons(evidence) = {
  list(..evidence.reasons)
  if evidence.terms.len() > 0 {
    let terms = evidence.terms.map(each => [#strong(isolate(each.term))~#small[(#each.used_by)]])
    par[#text(fill: muted)[#t("Rare terms in both, and how many texts use each:")] #terms.join(", ")]
  }
  renamings(evidence.renamings)
  if evidence.clues.len() > 0 {
    par[#text(fill: muted)[#t("The files support this, though anybody can edit such details:")] #evidence.clues.join(" ")]
  }
}

#let passages(pair, evidence) = if evidence.passages.len() > 0 {
  set text(size: 9.5pt)
  grid(
    columns: (1fr, 1fr),
    column-gutter: 14pt,
    inset: (bottom: 7pt),
    grid.header(..(pair.a, pair.b).map(name => grid.cell(inset: (y: 5pt), stroke: (bottom: 0.8pt), strong(name)))),
    ..evidence.passages.map(passage => (
      // As a lower header, it stays with the passage, and comes again when that runs on to the next page.
      grid.header(level: 2, grid.cell(colspan: 2, inset: (y: 7pt))[#badge(passage.number, passage.kind) #small(passage.about)]),
      prose(passage.a, kind: passage.kind),
      prose(passage.b, kind: passage.kind),
    )).flatten(),
  )
}

#let method = block(breakable: false, above: 2.3em)[
  = #t("How it was checked")
  #set text(size: 9.5pt)
  #facts(data.method)
  #t("The *score*, from 0 to 1, weighs what two texts share against what the rest of the class wrote. The *cosine*, from 0 to 1, says how alike their vocabulary is, with rare words counting more (TF-IDF). A *share* is how much of one text lies in wording that the other has too. Paraphrase is not counted in it, and text that was set aside counts neither as shared nor in the text’s length. The open web was not searched.")
]
