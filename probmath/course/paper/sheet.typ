// A worksheet and its key. questions.py gives them their content.
#import "style.typ": *

#let handwriting = 8.5mm
#let hang = 2.3em

#let pages(title, paper, body) = {
  set document(title: title)
  set page(
    paper: if paper == "letter" { "us-letter" } else { paper },
    margin: (x: 20mm, top: 20mm, bottom: 22mm),
    footer: context text(size: 9pt, fill: grey)[
      #title #h(1fr) Page #counter(page).display("1 of 1", both: true)
    ],
  )
  house-style(11pt, body)
}

#let banner(title, aside) = block(width: 100%, stroke: (bottom: 0.7pt), inset: (bottom: 0.7em), grid(
  columns: (1fr, auto),
  align: bottom,
  gutter: 1em,
  layout(area => shrunk(text(size: 18pt, weight: "bold", title), area.width)),
  aside,
))

#let blank(width) = box(width: width, stroke: (bottom: 0.4pt), outset: (bottom: 2pt))
#let worth(points) = text(size: 0.9em, fill: grey)[#points~point#if points != 1 [s]]
#let points-of(question) = question.parts.map(part => part.points).sum()

#let title-line(number, question, aside) = block(sticky: true, above: 1.6em, below: 0.8em, grid(
  columns: (hang, 1fr, auto),
  column-gutter: (0pt, 1em),
  align: (top, top, bottom),
  strong[#number.], strong(question.title), aside,
))

#let scene(question) = if question.scene != none {
  block(sticky: true, inset: (left: hang), width: 100%, question.scene)
}

// A part may fall on another page than its question, so it carries the number.
#let asked(number, part) = if part.label == "" { part.asked } else [
  *#number#part.label)* #part.asked #h(0.4em) #box(text(fill: grey)[(#worth(part.points))])
]

#let sheet(title, paper, total, questions, hints) = pages(title, paper, {
  banner(title)[Score #blank(12mm) / #total]
  block(above: 2.2em)[Name #blank(1fr) #h(1.5em) Date #blank(35mm)]
  text(size: 0.9em)[
    Show your working. A fraction, a percentage or a formula will do. A decimal needs three
    significant figures.
  ]
  for (number, question) in questions.enumerate(start: 1) {
    title-line(number, question, worth(points-of(question)))
    scene(question)
    for part in question.parts {
      block(sticky: true, inset: (left: hang), width: 100%, asked(number, part))
      block(breakable: false, width: 100%, height: part.lines * handwriting + 4mm, above: 0pt, {
        if part.has-answer { align(bottom + right)[Answer #blank(60mm)] }
      })
    }
  }
  if hints.flatten() != () {
    pagebreak()
    banner("Hints", title)
    for (number, own) in hints.enumerate(start: 1).filter(((_, own)) => own != ()) {
      grid(columns: (hang, 1fr), strong[#number.], own.map(paragraph).join())
    }
  }
})

#let answer-key(seed, paper, sheets) = pages("Answer key", paper, {
  for (title, questions) in sheets {
    pagebreak(weak: true)
    place(hide(heading(title)))  // a bookmark
    banner[Key to #title][Made with seed #seed]
    tabular(("left", "left", "right"), (([Question], [Answer], [Points]),) + {
      for (number, question) in questions.enumerate(start: 1) {
        question.parts.map(part => ([#number#part.label], part.answer, [#part.points]))
      }
    })
    for (number, question) in questions.enumerate(start: 1) {
      title-line(number, question, worth(points-of(question)))
      scene(question)
      for part in question.parts {
        block(inset: (left: hang), width: 100%, {
          block(sticky: true, asked(number, part))
          statement(roomy[*Answer:* #part.answer])
          part.solution
          if part.mistakes != () {
            set text(size: 0.9em)
            block(sticky: true, emph[Wrong answers to look for])
            list(..part.mistakes.map(((wrong, why)) => [#wrong. #h(0.4em) #why]))
          }
        })
      }
      block(inset: (left: hang), text(size: 0.9em, fill: grey)[
        Exercise #raw(question.id).
        #if question.is-shared [Every variant of this exercise has this answer.]
      ])
    }
  }
})
