#import "parts.typ": *
#show: paper.with(t("One student’s matches"), t("PlagCheck one student’s matches · Confidential"), isolate(data.name))

#for notice in data.notices { note(notice) }

= #t("Matches")
#if data.pairs.len() == 0 [
  #t("No other text is alike enough to be flagged.")
] else {
  caution
  set text(size: 9.5pt)
  table(
    columns: (auto, 1fr, auto, auto, 25mm, 25mm),
    header([], t("Similar to"), t("Share of this text"), t("Score"), t("Evidence"), t("Decision")),
    ..data.pairs.enumerate(start: 1).map(((number, pair)) => (
      str(number), pair.b, pair.share_a, strong(pair.score), pair.kinds, pair.decision,
    )).flatten(),
  )
}

#if data.apart.len() > 0 [
  = #t("Alike, but not flagged")
  #set text(size: 9.5pt)
  #table(columns: (1fr, 2fr), ..data.apart.flatten())
]

#method

#pagebreak()
= #t("The whole text")
#if data.pairs.len() > 0 { small[#t("A number here is that of the match in the table above.")] }
#legend(aside: true)
#line(length: 100%, stroke: rule)
#prose(data.text)

#if data.evidence.len() > 0 [
  #pagebreak()
  = #t("The evidence for each match")
  #legend()
  #for (number, (pair, evidence)) in data.pairs.zip(data.evidence).enumerate(start: 1) {
    heading(level: 2)[#t("Match {number}: {name}", number: number, name: isolate(pair.b))]
    reasons(evidence)
    passages(pair, evidence)
  }
]
