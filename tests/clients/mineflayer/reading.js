'use strict'
// Reads the board's pixels as a person would: it knows what letters and cards look like, and nothing of the layout.

const SMALLEST_LETTER = 14 // anything smaller is a note, never a label to click
const CARD = { width: 36, height: 60 } // at most
const [WHITE, BLACK, RED] = [14, 29, 52] // base colours of a map, each with four shades
const alphabet = new Map()
let latest

/** Drops repeated rows and columns, so that a letter has one outline at every size and weight. */
function outline (rows) {
  const distinct = lines => lines.filter((line, index) => line !== lines[index - 1])
  const kept = distinct(rows)
  return distinct([...kept[0]].map((_, x) => kept.map(row => row[x]).join(''))).join()
}

/** Letters and digits only. A zero looks like an O. */
const spelling = text => text.toUpperCase().replace(/[^A-Z0-9✓]/g, '').replaceAll('0', 'O')

/** Takes each letter's rows of "#" and ".", with spaces between them. */
function learn (letters) {
  for (const [letter, rows] of Object.entries(letters)) {
    if (spelling(letter)) alphabet.set(outline(rows.split(' ')), spelling(letter))
  }
}

/** Every patch of one colour, with the letter that it forms, if any. */
function blots (pixels, size) {
  const owner = new Int32Array(pixels.length)
  const found = []
  for (let start = 0; start < pixels.length; start++) {
    if (owner[start]) continue
    const colour = pixels[start]
    const blot = { colour, ground: pixels[start - 1], left: size, right: 0, top: Math.floor(start / size), bottom: 0, area: 0 }
    const id = found.push(blot)
    for (const open = [start]; open.length;) { // a row's run at a time
      let from = open.pop()
      if (owner[from]) continue
      const y = Math.floor(from / size)
      const row = y * size
      let to = from
      while (from > row && pixels[from - 1] === colour) from--
      while (to < row + size && pixels[to] === colour) to++
      owner.fill(id, from, to)
      blot.area += to - from
      blot.left = Math.min(blot.left, from - row)
      blot.right = Math.max(blot.right, to - row)
      blot.bottom = Math.max(blot.bottom, y + 1)
      const [first, last] = [Math.max(from - 1, row), Math.min(to + 1, row + size)] // corners touch too
      for (let step = y ? -size : size; step <= size; step += 2 * size) {
        for (let at = first + step; at < Math.min(last + step, pixels.length); at++) {
          if (pixels[at] === colour && !owner[at] && (at === first + step || pixels[at - 1] !== colour)) open.push(at)
        }
      }
    }
    const height = blot.bottom - blot.top
    if (height < SMALLEST_LETTER || height > 3 * SMALLEST_LETTER || blot.right - blot.left > height) continue
    const dots = Array(height).fill('')
    for (let y = 0; y < height; y++) {
      for (let x = blot.left; x < blot.right; x++) dots[y] += owner[(blot.top + y) * size + x] === id ? '#' : '.'
    }
    blot.text = alphabet.get(outline(dots))
  }
  return found.filter(blot => blot.bottom - blot.top >= SMALLEST_LETTER).sort((a, b) => a.left - b.left)
}

/** Runs of letters of one colour on one line, without their spaces. Only one that is `raised` off the felt is for clicking. */
function labels (found) {
  const felt = found.reduce((a, b) => a.area > b.area ? a : b).colour
  const runs = []
  for (const letter of found.filter(blot => blot.text)) {
    const run = runs.find(({ colour, top, bottom, right }) =>
      colour === letter.colour && top === letter.top && bottom === letter.bottom && letter.left - right < bottom - top)
    if (run) Object.assign(run, { text: run.text + letter.text, right: letter.right })
    else runs.push({ ...letter, raised: letter.ground !== felt })
  }
  return runs
}

/** Narrow white sheets with a black or red rank at the top, from left to right. Nothing lies across a `whole` one. */
function cards (found) {
  const letters = found.filter(({ text, colour }) => text && [BLACK, RED].includes(colour >> 2))
  return found.filter(({ colour }) => colour >> 2 === WHITE).flatMap(paper => {
    const height = paper.bottom - paper.top
    if (height < CARD.height / 3 || height > CARD.height || paper.right - paper.left > CARD.width) return []
    const text = letters
      .filter(({ ground, left, right, top }) => ground === paper.colour && left >= paper.left && right <= paper.right &&
        top > paper.top && top < paper.top + SMALLEST_LETTER)
      .map(letter => letter.text).join('')
    return text ? [{ ...paper, text, whole: height > CARD.height * 2 / 3 }] : []
  })
}

function read (pixels, size) {
  if (!latest || Buffer.compare(pixels, latest.pixels)) { // a player often looks at the same picture again
    const found = blots(pixels, size)
    latest = { pixels, labels: labels(found), cards: cards(found) }
  }
  return latest
}

module.exports = { learn, read, spelling }
