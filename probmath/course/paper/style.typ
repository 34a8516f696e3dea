// What sheets and the book share: the type, and how prose and mathematics are laid out.

#let blue = rgb("#0b5a8c")
#let grey = luma(38%)
#let pale = luma(78%)
#let dict(..entries) = entries.named()

#let house-style(size, body) = {
  set text(font: "New Computer Modern", size: size, lang: "en", region: "gb")
  set par(justify: true, leading: 0.62em, spacing: 1.1em)
  set list(indent: 0.6em, spacing: 0.8em)
  set enum(indent: 0.6em, spacing: 0.8em)
  show raw: set text(hyphenate: false)
  show raw.where(block: false): set text(size: 1.06em)
  body
}

// Mathematics

#let tab = $&$.body
#let stacked(top, bottom) = math.vec(delim: none, gap: 0.25em, top, bottom)
#let boxed(body) = box(stroke: 0.4pt, inset: 0.3em, math.equation(body))
#let array-of(rows, hline: (), vline: ()) = math.mat(
  delim: none,
  row-gap: 0.5em,
  column-gap: 1em,
  augment: (hline: hline, vline: vline),
  ..rows,
)

// The last resort for what cannot be broken. It needs a context.
#let shrunk(body, width) = {
  let natural = measure(body).width
  if natural <= width { return body }
  box(scale(width / natural * 100%, reflow: true, box(width: natural, body)))
}

#let whole(pieces) = box(math.equation(pieces.join()))
#let wrapped(pieces, width) = pieces.map(piece => shrunk(whole((piece,)), width)).join(sym.zws)
#let long-formula(pieces) = context wrapped(pieces, 28em.to-absolute())

// Lines that are as tall as their fractions.
#let roomy(body) = {
  set par(justify: false, leading: 0.55em, spacing: 0.6em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  body
}

#let fitted(pieces, width) = {
  if measure(whole(pieces)).width <= width { whole(pieces) } else { wrapped(pieces, width) }
}

#let formula(pieces, centred) = block(width: 100%, inset: (x: 1.2em), breakable: false, layout(
  area => align(if centred { center } else { left }, roomy(par(fitted(pieces, area.width)))),
))

#let keyed-formula(pieces, meanings) = block(width: 100%, inset: (left: 1.2em), below: 1.6em, breakable: false, {
  let hang = 2em
  layout(area => roomy(par(hanging-indent: hang, fitted(pieces, area.width - hang.to-absolute()))))
  set text(size: 0.9em)
  set par(justify: false, hanging-indent: 1em, spacing: 0.6em)
  if meanings != () { block(above: 0.8em, inset: (left: 1.2em), meanings.map(par).join()) }
})

// Each row is a sign, a line and a reason. The reasons stand in a column if there is room for one.
// Otherwise each goes to the right margin, beside its line or under it.
#let derivation(given, label, rows) = block(
  width: 100%,
  inset: (left: 1.2em),
  spacing: 1.1em,
  breakable: rows.len() > 5,
  layout(area => {
    let width(body) = measure(body).width
    let (gap, sign-width) = (1.8em.to-absolute(), 1.35em.to-absolute())
    let reason(note) = text(size: 0.9em, fill: grey, hyphenate: false, note)
    let widest = calc.max(..rows.map(row => width(whole(row.at(1)))))
    let is-beside = label != none and (
      width(label) + sign-width + widest <= area.width or width(label) < area.width / 8
    )
    let indent = sign-width + if is-beside { width(label) } else { 0pt }
    let room = area.width - indent
    let noted = rows.filter(row => row.at(2) != none)
    let column = calc.max(0pt, ..noted.map(row => width(whole(row.at(1))))) + gap
    let is-column = noted.all(row => column + width(reason(row.at(2))) <= room)

    if given != () {
      set par(justify: false)
      block(sticky: true, below: 0.8em, par(hanging-indent: 2.9em)[Given #given.join[; ]])
    }
    if label != none and not is-beside { block(sticky: true, below: 0.7em, label) }
    for (index, (sign, pieces, note)) in rows.enumerate() {
      let length = width(whole(pieces))
      let fits = note != none and length + gap + width(reason(note)) <= room
      block(breakable: false, spacing: 0.7em, width: 100%, roomy({
        par(hanging-indent: indent, {
          box(width: indent - sign-width, if index == 0 and is-beside { label })
          box(width: sign-width, align(center, sign))
          fitted(pieces, room)
          if fits {
            h(if is-column { column - length } else { 1fr })
            box(reason(note))
          }
        })
        if note != none and not fits { pad(left: indent + gap, align(right, reason(note))) }
      }))
    }
  }),
)

// Prose

#let paragraph(body, sticky: false) = {
  if sticky { block(sticky: true, width: 100%, body) } else { parbreak() + body + parbreak() }
}
#let lead-in(body) = block(sticky: true, strong(body))

#let web-link(address, written, body) = {
  let shown = raw(written)
  [#body (#if address.starts-with(regex("https?://")) { link(address, shown) } else { shown })]
}

#let statement(body) = block(width: 100%, spacing: 1.2em, layout(area => block(
  width: 100%,
  fill: blue.lighten(94%),
  stroke: (left: 1.5pt + blue),
  inset: (x: 0.9em, y: 0.8em),
  breakable: measure(body, width: area.width).height > 18em.to-absolute(),
  body,
)))

#let listing(code, language) = block(
  width: 100%,
  fill: luma(96%),
  inset: (x: 0.9em, y: 0.7em),
  breakable: code.split("\n").len() > 12,
  {
    set par(justify: false)
    show raw.line: it => box(par(hanging-indent: 4em, it))
    text(size: 0.94em, raw(code, block: true, lang: language))
  },
)

// A column that is too wide gives way in proportion, but keeps enough for a long word or formula.
#let tabular(sides, rows, pieces: ()) = block(width: 100%, spacing: 1.2em, layout(area => {
  let small(body) = text(size: 0.9em, hyphenate: false, body)
  let rows = (rows.first().map(strong),) + rows.slice(1)
  let padding = 0.9em.to-absolute()
  let natural = array.zip(..rows).map(column => (
    calc.max(..column.map(cell => measure(small(cell)).width)) + padding + 0.1pt
  ))
  let least = natural.enumerate().map(((index, width)) => {
    let widths = pieces.at(index, default: ()).map(piece => measure(small(piece)).width)
    calc.min(width, calc.max(6.5em.to-absolute(), ..widths) + padding + 0.1pt)
  })
  let share = if natural.sum() <= area.width { 1 } else if least.sum() >= area.width { 0 } else {
    (area.width - least.sum()) / (natural.sum() - least.sum())
  }
  set par(justify: false, leading: 0.5em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  set table.cell(breakable: false)
  let ruled(some) = table(
    columns: natural.zip(least).map(((most, least)) => least + share * (most - least)),
    align: sides.map(side => horizon + (left: left, center: center, right: right).at(side)),
    inset: (x: padding / 2, y: 0.42em),
    stroke: (_, y) => (top: if y == 0 { 0.7pt } else if y == 1 { 0.4pt } else { 0.2pt + pale }),
    table.header(..rows.first().map(small)),
    ..some.flatten().map(small),
    table.hline(stroke: 0.7pt),
  )
  // Too wide a table is shrunk, a few rows at a time so that it can still run over pages.
  set align(center)
  if least.sum() <= area.width or rows.len() == 1 {
    block(breakable: rows.len() > 12, ruled(rows.slice(1)))
  } else {
    for some in rows.slice(1).chunks(15) { block(shrunk(ruled(some), area.width)) }
  }
}))
