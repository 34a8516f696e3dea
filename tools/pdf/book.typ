// The book's layout. book.py gives it its content.
#import "style.typ": *

#let column = 138mm
#let tallest-figure = 195mm
#let screen-column = 694 // pixels across a figure of full width

#let page-of(name) = context counter(page).at(label(name)).first()
#let anchor(name) = [#metadata(none)#label(name)]
#let refer(name, body) = link(label(name))[#body (page~#page-of(name))]
#let refer-to-chapter(name, body) = link(label(name), body)
#let spaced-capitals(body) = text(size: 0.85em, tracking: 0.08em, upper(body))

// Divisions. Each leaves a record, which the contents and the running heads read.

#let division(kind, number, title) = [#metadata((kind: kind, number: number, title: title))<division>]
#let bookmark(level, title) = place(hide(heading(level: level, title)))

#let part(numeral, title, chapters) = {
  pagebreak(weak: true)
  division("part", numeral, title)
  bookmark(1, if numeral == "" { title } else [#numeral. #title])
  set par(justify: false)
  v(48mm)
  if numeral != "" { text(size: 14pt, fill: blue, spaced-capitals[Part #numeral]) }
  block(above: 1.6em, below: 1.6em, text(size: 30pt, weight: "bold", title))
  line(length: 100%, stroke: 1pt + blue)
  v(1em)
  grid(
    columns: (2.2em, 1fr, 3em),
    row-gutter: 1.4em,
    ..for (file, number, title, topics) in chapters {
      (
        text(fill: blue, strong(number)),
        link(label(file), strong(title)) + if topics != "" { linebreak() + emph(topics) },
        align(right, page-of(file)),
      )
    },
  )
}

#let opening(kind, number, title) = {
  division(kind, number, title)
  bookmark(if kind == "chapter" and number != "" { 2 } else { 1 }, [#number#if number != "" [. ]#title])
  counter("figure").update(0)
  state("chapter").update(if number == "" { "0" } else { number })
  set par(justify: false)
  v(14mm)
  if number != "" {
    let word = if number.contains(regex("\d")) [Chapter] else [Appendix]
    text(size: 12pt, fill: blue, spaced-capitals[#word #number])
  }
  block(above: 1.3em, below: 1.2em, text(size: 23pt, weight: "bold", title))
  block(below: 2em, line(length: 100%, stroke: 1pt + blue))
}

#let chapter(name, number, title) = {
  pagebreak(weak: true)
  anchor(name)
  opening("chapter", number, title)
}

#let section(level, name, topic, title) = block(sticky: true, above: 2em, below: 1em, {
  if name != none { anchor(name) }
  if level == 2 { division("section", "", topic) }
  set par(justify: false)
  show heading: it => it.body
  let size = if level == 2 { 12.5pt } else { 10.5pt }
  show heading: set text(size: size, fill: if level == 2 { blue } else { black }, hyphenate: false)
  heading(level: level + 1, title)
})

#let opens-here() = query(<division>).any(mark => (
  mark.value.kind != "section" and mark.location().page() == here().page()
))

#let running-head = context if not opens-here() {
  let marks = query(<division>).filter(mark => mark.location().page() <= here().page())
  let chapter = marks.map(mark => mark.value).rev().find(mark => mark.kind != "section")
  let number = counter(page).display()
  set text(size: 8.5pt, fill: grey)
  if calc.even(here().page()) {
    [#number #h(1fr) #spaced-capitals[#chapter.number #h(0.5em) #chapter.title]]
  } else [#emph(marks.last().value.title) #h(1fr) #number]
}

#let contents = context {
  let marks = query(selector(<division>).after(<main>))
  let page(mark) = counter(std.page).at(mark.location()).first()
  let to(mark, body) = link(mark.location(), body)
  set par(justify: false)
  for (index, mark) in marks.enumerate() {
    let (kind, number, title) = mark.value
    if kind == "part" {
      let name = if number == "" { title } else [Part #number #h(0.6em) #title]
      block(sticky: true, above: 2em, to(mark, text(size: 12pt, fill: blue, strong(name))))
    } else if kind != "section" {
      let later = marks.slice(index + 1)
      let count = later.position(next => next.value.kind != "section")
      let sections = later.slice(0, if count == none { 0 } else { count })
      block(breakable: false, above: 1.2em, {
        to(mark, strong[#box(width: 2em, number)#title #h(1fr) #page(mark)])
        set text(size: 0.88em, hyphenate: false)
        let entries = sections.map(section => to(section)[#section.value.title~#emph[#page(section)]])
        if entries != () { block(above: 0.8em, inset: (x: 20pt), entries.join[~· ]) }
      })
    }
  }
}

#let book(imprint, preface, body) = house-style(10pt, {
  set document(title: "Hit or Miss")
  set page(width: 7in, height: 10in, margin: (inside: 22mm, outside: 7in - column - 22mm, y: 22mm))
  page({
    set par(justify: false)
    v(45mm)
    text(size: 44pt, weight: "bold")[#text(fill: rgb("#0072b2"))[Hit] or #text(fill: rgb("#d55e00"))[Miss]]
    block(above: 2.2em, text(size: 16pt)[A first course in probability, \ taught through video games])
    v(1fr)
    // Eighty hits in a hundred, as in the book's first figures.
    let cell(n) = square(size: 5.4mm, radius: 0.6mm, fill: rgb(if n < 80 { "#0072b2" } else { "#d55e00" }))
    grid(columns: 20, gutter: 1.5mm, ..range(100).map(n => cell(calc.rem(n * n * 10 + n * 37, 100))))
    v(20mm)
  })
  page(align(bottom, text(size: 8.5pt, imprint)))
  set page(
    numbering: "i",
    header: running-head,
    footer: context if opens-here() {
      align(center, text(size: 8.5pt, fill: grey, counter(page).display()))
    },
  )
  opening("matter", "", "Contents")
  contents
  pagebreak()
  opening("matter", "", "About this edition")
  preface
  pagebreak(to: "odd")
  set page(numbering: "1")
  counter(page).update(1)
  [#metadata(none)<main>]
  body
})

// What cells gave

#let kept-with-next(body) = block(sticky: true, width: 100%, below: 0.8em, body)
#let caption(body) = block(width: 100%, inset: (x: 2em), below: 1.4em, {
  set par(justify: false)
  align(center, text(size: 0.88em, fill: grey, body))
})
#let printout(lines) = block(inset: (x: 0.9em), width: 100%, {
  set par(justify: false)
  text(size: 0.94em, raw(lines, block: true))
})

#let picture(file, pixels, description) = block(width: 100%, breakable: false, spacing: 1.3em, {
  counter("figure").step()
  set align(center)
  let width = calc.min(pixels / screen-column, 1) * 0.88 * column
  context {
    let height = measure(image(file, width: width)).height
    image(file, width: width * calc.min(1, tallest-figure / height), alt: description)
  }
  block(above: 0.5em, context text(size: 0.88em, fill: grey)[
    Figure #state("chapter").get().#counter("figure").display()
  ])
})

// Exercises

#let numbered(number, title, pages, marks) = block(sticky: true, above: 1.6em, below: 0.8em, {
  marks
  set par(justify: false)
  [#text(fill: blue, strong(number)) #h(0.5em) #strong(title) #h(1fr)]
  box(text(size: 0.85em, fill: grey, pages.map(((word, name)) => (
    link(label(name))[#word p.~#page-of(name)]
  )).join[ · ]))
})

#let solution-label(number) = "D-solutions.ipynb#Solution-" + number

#let exercise(number, name, title, has-hints, question) = {
  let hints = if has-hints { (("Hints", "hints " + number),) } else { () }
  let marks = anchor(name) + anchor("exercise " + number)
  block(breakable: false, width: 100%, above: 1.6em, {
    numbered(number, title, hints + (("Solution", solution-label(number)),), marks)
    question
  })
}

#let hints(number, each) = block(breakable: false, spacing: 0.8em, text(size: 0.92em, grid(
  columns: (3.4em, 1fr),
  anchor("hints " + number) + link(label("exercise " + number), text(fill: blue, strong(number))),
  each.join[ #h(0.2em) #text(fill: blue, sym.bullet) #h(0.2em) ],
)))

#let solution(number, title, is-long, working) = block(breakable: is-long, width: 100%, above: 1.8em, {
  set text(size: 0.92em)
  numbered(number, title, (("Exercise", "exercise " + number),), anchor(solution-label(number)))
  working
})

// The index

#let indexed(entry) = [#metadata(entry)<term>]

#let index-of-terms(letters) = {
  pagebreak(weak: true)
  opening("matter", "", "Index")
  set text(size: 0.92em)
  set par(justify: false, hanging-indent: 2em, leading: 0.5em)
  columns(2, gutter: 2em, context {
    let places = (:)
    for mark in query(<term>) {
      let page = counter(page).at(mark.location()).first()
      places.insert(mark.value, places.at(mark.value, default: ()) + ((page, mark.location()),))
    }
    for entries in letters {
      for (index, (key, words, is-subentry)) in entries.enumerate() {
        let pages = places.at(key, default: ()).dedup(key: array.first)
        let has-subentries = not is-subentry and entries.at(index + 1, default: (false,)).last()
        block(
          spacing: 0.5em,
          sticky: has-subentries,
          inset: (left: if is-subentry { 1em } else { 0em }),
          par((words, ..pages.map(((page, place)) => link(place)[#page])).join[, ]),
        )
      }
      v(1.4em, weak: true)
    }
  })
}
