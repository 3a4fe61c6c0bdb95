// A test's answers question by question, and a lab report's tables and pictures side by side.
#import "parts.typ": *

#let beside(pair, ..cells) = grid(
  columns: (1fr, 1fr),
  gutter: 12pt,
  grid.header(..(pair.a, pair.b).map(name => strong(isolate(name)))),
  ..cells,
)

#let answers(pair, found) = {
  heading[#t("The answers, question by question")]
  set text(size: 9.5pt)
  for (name, (started, finished)) in (pair.a, pair.b).zip(found.times) {
    if started + finished != "" {
      par[#strong(isolate(name)):#if started != "" [ #t("started {when}.", when: started)]#if finished != "" [ #t("Finished {when}.", when: finished)]]
    }
  }
  par[
    #t("The most telling come first. A question’s *weight* is near 0 where they differ or gave the usual answer. For a choice or a number, each further 2.3 makes agreement ten times likelier from copying than from working alone. Rare answers also come from one lesson or one textbook, which only their teacher can judge.")
  ]
  table(
    columns: (1fr, 1fr, 1fr, auto),
    header(t("Question"), pair.a, pair.b, t("Weight")),
    ..found.grid.map(row => (
      [#row.question #if row.key != "" [\ #small(t("Right answer: {answer}", answer: isolate(row.key)))]],
      ..row.cells.map(cell => { set block(below: 5pt); prose(cell.paragraphs); small(cell.about) }),
      if row.telling { strong(row.weight) } else { text(fill: muted, row.weight) },
    )).flatten(),
  )
}

#let drawn(rows) = {
  let width = calc.max(..rows.map(row => row.len()))
  set text(size: 8pt)
  table(
    columns: (1fr,) * width,
    stroke: rule,
    inset: 3pt,
    ..rows.map(row => row.map(prose) + ([],) * (width - row.len())).flatten(),
  )
}

#let exercises(pair, found) = {
  if (found.grid + found.tables.flatten() + found.pictures.first()).len() > 0 { pagebreak() }
  if found.tables.any(own => own.len() > 0) {
    heading[#t("Tables with the same measurements")]
    beside(pair, ..found.tables.map(own => own.map(drawn).join()))
  }
  if found.pictures.first().len() > 0 {
    heading[#t("Pictures that both have")]
    beside(pair, ..array.zip(..found.pictures).map(both => both.map(picture => {
      if picture.len() > 0 { image(bytes(picture), format: "jpg", width: 100%, height: 60mm, fit: "contain") } else {
        small[#t("Not shown here, since a picture may have a name in it.")]
      }
    })).flatten())
  }
  if found.grid.len() > 0 { answers(pair, found) }
}

// The evidence without the passages that the grid or the tables show already.
#let not-drawn(evidence, found) = {
  let drawn = (answer: found.grid.len() > 0, data: found.tables.all(own => own.len() > 0))
  evidence + (passages: evidence.passages.filter(passage => not drawn.at(passage.kind, default: false)))
}
