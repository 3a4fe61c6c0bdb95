#import "parts.typ": *
#import "exercises.typ": exercises, not-drawn
#let pair = data.pair
#show: paper.with(t("Case file"), t("PlagCheck case file · Confidential"), both(pair))

#let events(rows) = {
  set text(size: 9.5pt)
  table(
    columns: (auto, 35mm, 1fr),
    header(t("When"), t("Who"), t("What")),
    ..rows.map(((at, who, what, remark)) => (at, who, if remark == "" { what } else [#what \ #emph(remark)])).flatten(),
  )
}

#if data.at("for") != none {
  note(t("This copy is for {name}. Of the other text it shows only the matching passages.", name: isolate(data.at("for"))))
}
#if data.compared { totals((
  (pair.share_a, t("share · {name}", name: isolate(pair.a))),
  (pair.share_b, t("share · {name}", name: isolate(pair.b))),
  (pair.score, t("score")),
  ..if data.has_cosine { ((pair.cosine, t("cosine")),) },
)) }
#caution
#for notice in data.notices { note(notice) }

#if data.flagged [= #t("Why this pair was flagged")] else if data.compared [= #t("This pair was not flagged")]
#reasons(data.evidence)

#if pair.decision != "" [
  = #t("Decision: {decision}", decision: pair.decision)
  #for record in data.records {
    heading(level: 2, isolate(record.name))
    table(columns: (35mm, 1fr), ..record.facts.map(((label, lines)) => (strong(label), lines.join(linebreak()))).flatten())
  }
  #if data.records.len() > 0 { heading(level: 2)[#t("History")] }
  #if data.history.len() > 0 { events(data.history) } else [#t("Nobody has recorded a decision yet.")]
]

= #t("Files")
#table(
  columns: (1fr, 1fr, auto),
  header(t("Submission"), t("File"), t("SHA-256, as handed in")),
  ..data.texts.map(side => side.files.map(((name, hash)) => (
    text(size: 9.5pt, side.name),
    text(size: 9.5pt, name),
    text(font: "DejaVu Sans Mono", size: 6.5pt, hash.join(default: "")),
  ))).flatten(),
)

#if data.chronology.len() > 0 [
  = #t("When")
  #set text(size: 9.5pt)
  #table(
    columns: (1fr, 1.2fr, 2fr),
    header(t("Submission"), t("Version"), t("As recorded")),
    ..data.chronology.map(((name, title, moments, had)) => (
      name, [#title \ #had], moments.map(((what, at)) => [#what: #at]).join(linebreak(), default: []),
    )).flatten(),
  )
  #small(data.chronology_caution)
]

#method

#exercises(pair, data.exercises)

#let evidence = not-drawn(data.evidence, data.exercises)
#if evidence.passages.len() > 0 [
  #pagebreak()
  = #t("The passages, side by side")
  #legend()
  #passages(pair, evidence)
]

#for side in data.texts [
  #pagebreak()
  #let name = isolate(side.name)
  #let title = if side.whole { t("{name}: the whole text", name: name) } else { t("{name}: the passages in context", name: name) }
  = #title #h(0.5em) #small(text(weight: "regular", side.words))
  #legend(aside: true)
  #for remark in side.remarks { note(remark) }
  #line(length: 100%, stroke: rule)
  #for extract in side.extracts {
    if extract.place != "" { heading(level: 2, extract.place) }
    for part in extract.parts {
      if part.question != "" { block(sticky: true, above: 1.2em, below: 0.6em, small(isolate(part.question))) }
      prose(part.paragraphs)
    }
  }
]

#if data.audit.len() > 0 [
  = #t("Who has seen or changed this work")
  #events(data.audit)
]
