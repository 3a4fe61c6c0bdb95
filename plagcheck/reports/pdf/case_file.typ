#import "parts.typ": *
#import "exercises.typ": exercises, not-drawn
#let pair = data.pair
#show: paper.with("Case file", [#isolate(pair.a) and #isolate(pair.b)])

#let events(rows) = {
  set text(size: 9.5pt)
  table(
    columns: (auto, 35mm, 1fr),
    header([When], [Who], [What]),
    ..rows.map(((at, who, what, remark)) => (at, who, if remark == "" { what } else [#what \ #emph(remark)])).flatten(),
  )
}

#if data.at("for") != none {
  note[This copy is for #isolate(data.at("for")). Of the other text it shows only the matching passages.]
}
#if data.compared { totals((
  (pair.share_a, [share · #isolate(pair.a)]),
  (pair.share_b, [share · #isolate(pair.b)]),
  (pair.score, "score"),
  (pair.cosine, "cosine"),
)) }
#caution
#for notice in data.notices { note(notice) }

#if data.flagged [= Why this pair was flagged] else if data.compared [= This pair was not flagged]
#reasons(data.evidence)

#if pair.decision != "" [
  = Decision: #pair.decision
  #for record in data.records {
    heading(level: 2, isolate(record.name))
    table(columns: (35mm, 1fr), ..record.facts.map(((label, lines)) => (strong(label), lines.join(linebreak()))).flatten())
  }
  #if data.records.len() > 0 { heading(level: 2)[History] }
  #if data.history.len() > 0 { events(data.history) } else [Nobody has recorded a decision yet.]
]

= Files
#table(
  columns: (1fr, 1fr, auto),
  header([Submission], [File], [SHA-256, as handed in]),
  ..data.texts.map(side => side.files.map(((name, hash)) => (
    text(size: 9.5pt, side.name),
    text(size: 9.5pt, name),
    text(font: "DejaVu Sans Mono", size: 6.5pt, hash.join(default: "")),
  ))).flatten(),
)

#if data.chronology.len() > 0 [
  = When
  #set text(size: 9.5pt)
  #table(
    columns: (1fr, 1.2fr, 2fr),
    header([Submission], [Version], [As recorded]),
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
  = The passages, side by side
  #legend()
  #passages(pair, evidence)
]

#for side in data.texts [
  #pagebreak()
  = #isolate(side.name): #if side.whole [the whole text] else [the passages in context] #h(0.5em) #small(text(weight: "regular", side.words))
  #legend(aside: true)
  #for remark in side.remarks { note(remark) }
  #line(length: 100%, stroke: rule)
  #for extract in side.extracts {
    if extract.place != "" { heading(level: 2, extract.place) }
    prose(extract.paragraphs)
  }
]

#if data.audit.len() > 0 [
  = Who has seen or changed this work
  #events(data.audit)
]
