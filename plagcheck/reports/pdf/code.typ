// Source code, in black and white. `look` draws what a run shares with prose: its shading, labels and numbers.

#import "words.typ": t

#let mono(body) = text(font: "DejaVu Sans Mono", size: 7.2pt, dir: ltr, body)

#let listing(code, look) = {
  if code.file != "" { block(sticky: true, above: 9pt, below: 5pt, mono(strong(code.file))) }
  set par(leading: 0.45em)
  mono(grid(
    columns: (auto, 1fr),
    column-gutter: 6pt,
    row-gutter: 3.6pt,
    align: (right, left),
    ..code.lines.map(((number, runs)) => (
      text(fill: luma(105), str(number)),
      runs.map(piece => if "comment" in piece { emph(look(piece)) } else { look(piece) }).join(),
    )).flatten(),
  ))
}

#let renamings(found) = if found.len() > 0 {
  let each = found.map(((first, second, times)) => [#t("{first} is {second}", first: mono(first), second: mono(second)), #times])
  par[#text(fill: luma(85))[#t("Names that differ, the first program’s and then the second’s:")] #each.join("; ").]
}
