#let data = json(bytes(sys.inputs.data))

// A sentence in the reader's language. A {name} in it is filled from the named arguments, and *this* is bold.
// Give the sentence as one plain string, so that `messages.marked_in` finds it.
#let t(sentence, ..values) = data.sentences.at(sentence).split("*").enumerate().map(((place, stretch)) => {
  let parts = stretch.split(regex("[{}]")).enumerate()
  let filled = parts.map(((at, part)) => if calc.odd(at) { [#values.named().at(part)] } else { part }).join()
  if calc.odd(place) { strong(filled) } else { filled }
}).join()
