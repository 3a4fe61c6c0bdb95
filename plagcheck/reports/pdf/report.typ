#import "parts.typ": *
#show: paper.with(t("Similarity report"), t("PlagCheck similarity report · Confidential"), t("Checked {when}", when: data.checked))

#totals(data.totals)
#for notice in data.notices { note(notice) }

= #t("Pairs worth a look")
#if data.pairs.len() == 0 [
  #t("No pair was flagged.")
] else {
  caution
  set text(size: 9.5pt)
  let decided = data.pairs.any(pair => pair.decision != "")
  table(
    columns: (auto, 1fr, auto, 1fr, auto, auto, auto, 25mm, ..if decided { (22mm,) }),
    inset: (x, y) => (left: if x in (3, 7) { 12pt } else { 4pt }, right: 4pt, y: 5pt),
    align: (x, y) => if x in (0, 2, 4, 5, 6) { right } else { left },
    header([], t("Submission"), t("Share"), t("Similar to"), t("Share"), t("Score"), t("Cosine"), t("Evidence"), ..if decided { (t("Decision"),) }),
    ..data.pairs.enumerate(start: 1).map(((rank, pair)) => (
      str(rank), pair.a, pair.share_a, pair.b, pair.share_b, strong(pair.score), pair.cosine, pair.kinds,
      ..if decided { (pair.decision,) },
    )).flatten(),
  )
}

#if data.groups.len() > 0 [
  = #t("Groups")
  #enum(..data.groups.map(names => names.map(isolate).join(", ")))
]

#if data.alike.len() > 0 [
  = #t("As if from one outside origin")
  #for group in data.alike [
    #group.why

    #strong(group.names.map(isolate).join(", "))
    #set text(size: 9.5pt)
    #table(columns: (1fr, auto), header(t("A phrase that they share"), t("Used by")), ..group.phrases.flatten())
  ]
]

#if data.apart.len() > 0 [
  = #t("Alike, but not flagged")
  #set text(size: 9.5pt)
  #table(columns: (1fr, 2fr), ..data.apart.map(((names, why)) => (names.map(isolate).join(", "), why)).flatten())
]

#if data.not_compared.len() > 0 [
  = #t("Not compared")
  #set text(size: 9.5pt)
  #table(
    columns: (1fr, 1fr, 2.5fr),
    header(t("Submission"), t("Files"), t("Why")),
    ..data.not_compared.map(((name, files, reason)) => (name, files.map(isolate).join(", ", default: ""), reason)).flatten(),
  )
]

#if data.remarks.len() > 0 [
  = #t("Notices")
  #set text(size: 9.5pt)
  #table(columns: (1fr, 3.5fr), ..data.remarks.map(((name, remarks)) => (name, remarks.join(parbreak()))).flatten())
]

#method

#if data.evidence.len() > 0 [
  #pagebreak()
  = #t("The evidence for each pair")
  #legend()
  #for (rank, (pair, evidence)) in data.pairs.zip(data.evidence).enumerate(start: 1) {
    heading(level: 2)[#rank. #both(pair)]
    block(sticky: true, small[
      #t("Score {score} · cosine {cosine} · shares {a} and {b}", score: pair.score, cosine: pair.cosine, a: pair.share_a, b: pair.share_b)
      #if pair.group != none [· #t("group {number}", number: pair.group)]
    ])
    reasons(evidence)
    passages(pair, evidence)
  }
]
