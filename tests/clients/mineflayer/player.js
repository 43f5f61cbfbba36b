'use strict'
// What a person does, from what their client was sent. Python calls these methods by name.
const assert = require('node:assert')
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { Board } = require('./board')
const { Body } = require('./body')
const { Pockets } = require('./pockets')
const { spelling } = require('./reading')

const ASK = /^\S+ asks \S+ for (\w+)/
const COMMAND_GAP = 60 // milliseconds; the server takes 20 commands a second

const plural = rank => ({ A: 'Aces', J: 'Jacks', Q: 'Queens', K: 'Kings' })[rank] ?? `${rank}s`
const texts = things => String(things?.map(({ text }) => text))
const pick = choices => choices[Math.floor(Math.random() * choices.length)]

/** The cards of these ranks, if they are all that lie in full view. */
function wholeHand (cards, ranks) {
  const whole = cards.filter(card => card.whole)
  return texts(whole) === String(ranks.map(spelling)) ? whole : null
}

/** Signs in with a token that only `sessionServer` knows. No launcher or other service is involved. */
function signedIn ({ uuid, accessToken, sessionServer }) {
  assert(sessionServer)
  const auth = (client, options) => {
    const session = { selectedProfile: { id: uuid.replaceAll('-', '') } }
    Object.assign(client, { uuid, username: options.username, session })
    options.connect(client)
  }
  return { auth, accessToken, sessionServer, haveCredentials: true }
}

class Player {
  #skins = {}
  #asks = 0
  #teleports = 0
  #commanded = Promise.resolve()

  constructor (name, port, version, account) {
    this.name = name
    const login = account ? signedIn(account) : { auth: 'offline' }
    this.bot = mineflayer.createBot({ host: '127.0.0.1', port, version, username: name, logErrors: false, ...login })
    this.body = new Body(this.bot)
    this.board = new Board(this.bot)
    this.pockets = new Pockets(this.body)
    this.bot.on('forcedMove', () => this.#teleports++)
    this.bot._client.on('player_info', ({ data }) => {
      for (const { player } of data) if (player) this.#skins[player.name] = player.properties
    })
  }

  async joined () {
    await this.body.until('the ground', () => this.bot.entity?.onGround && this.bot.blockAt(this.bot.entity.position))
  }

  async leave () {
    this.bot.end()
    await this.gone()
  }

  gone () { return this.body.until('the connection to end', () => this.body.failure) }
  lines () { return this.body.lines }
  hear (text, since) { return this.body.hear(text, since) }
  say (text) { this.bot.chat(text) }
  items () { return this.pockets.count() }
  walkTo (x, z) { return this.body.walkTo(x, z) }
  travelTo (x, z, y) { return this.body.travelTo(x, z, y) }
  teleports () { return this.#teleports }
  encrypted () { return Boolean(this.bot._client.cipher && this.bot._client.decipher) }

  async profile (name) {
    await this.body.until(`${name} in sight`, () => this.bot.players[name]?.entity)
    const { uuid, skinData } = this.bot.players[name]
    return { uuid, skinUrl: skinData?.url, properties: this.#skins[name] }
  }

  async teleported (count) {
    await this.body.until('a teleport', () => this.#teleports >= count)
    await this.joined()
  }

  async carries (name, count) {
    await this.body.until(`${count} ${name}`, () => (this.items()[name] ?? 0) === count)
  }

  block (x, y, z) {
    const block = this.bot.blockAt(new Vec3(x, y, z))
    return { name: block.name, ...block.getProperties() }
  }

  // Furniture

  #bench () {
    return this.bot.findBlock({ matching: this.bot.registry.blocksByName.crafting_table.id, maxDistance: 4 })
  }

  /** A vanilla recipe, wholly by mineflayer's own routine. */
  async craftUsual (name, atBench) {
    const [recipe] = this.bot.recipesFor(this.bot.registry.itemsByName[name].id, null, 1, true)
    await this.bot.craft(recipe, 1, atBench ? this.#bench() : null)
    await this.body.caughtUp()
  }

  /** Each recipe is its result's name and nine cells. */
  async craft (recipes) {
    await this.body.useBlock(this.#bench().position.offset(0.5, 0.99, 0.5))
    await this.pockets.opened()
    for (const [result, cells] of recipes) await this.pockets.craft(result, cells)
    this.pockets.close()
  }

  /** Right-clicks the top of a block with an item, which must be used up. */
  async useOn (name, x, y, z) {
    const before = this.items()[name]
    await this.pockets.hold(name)
    await this.body.useBlock(new Vec3(x + 0.5, y + 0.99, z + 0.5))
    await this.carries(name, before - 1)
  }

  /** Clicks the edge of a shut door that faces south. */
  async open (x, y, z) {
    await this.body.useBlock(new Vec3(x + 0.5, y + 0.5, z + 0.05))
    await this.body.until('an open door', () => this.block(x, y + 1, z).open)
  }

  async sit (x, y, z) {
    await this.body.useBlock(new Vec3(x + 0.5, y + 0.4, z + 0.5))
    await this.body.until('a seat', () => this.body.seat)
  }

  /** The first Shift only closes the board. Returns the height of the feet. */
  async stand () {
    await this.body.shift()
    await this.see('Click here')
    const next = this.#teleports + 1
    await this.body.shift()
    await this.teleported(next)
    assert(!this.body.seat)
    return this.bot.entity.position.y
  }

  // The board

  /** Waits until `find` sees something in what can be read, and returns where to aim at it. */
  async #spot (what, find) {
    let read
    return this.body.until(what, () => {
      const sight = this.board.seenFrom(this.body.eye)
      const box = sight && find(read = sight.read())
      return box && sight.aim(box)
    }).catch(error => {
      throw new Error(`${error.message}\nThe board reads: ${texts(read?.labels)}; cards: ${texts(read?.cards)}`)
    })
  }

  see (words) {
    return this.#spot(`"${words}" on the board`, ({ labels }) => labels.find(({ text }) => text === spelling(words)))
  }

  async click (words, button = 'right') {
    const find = ({ labels }) => labels.find(({ text, raised }) => raised && text === spelling(words))
    this.body.clickFrame(await this.#spot(`"${words}" to click`, find), button)
  }

  async openBoard (button = 'right') {
    const height = this.body.eye.y
    await this.click('Click here', button)
    await this.body.until('the view to rise', () => this.body.eye.y > height)
  }

  async #hand () {
    await this.#commanded
    const since = this.body.lines.length
    this.say('/gofish hand')
    this.#commanded = sleep(COMMAND_GAP)
    const table = await this.hear('At the table', since)
    const cards = this.body.lines.findLast(line => line.startsWith('Your hand')).split(': ')[1]
    const hand = cards === 'empty' ? [] : cards.split(' ')
    return { hand, ranks: [...new Set(hand)], table, turn: table.match(/Turn: (\S+)\./)[1] }
  }

  /** What /gofish hand says, once the board shows the same ranks. */
  async look () {
    const told = await this.#hand()
    if (told.hand.length) await this.#spot(`the cards ${told.ranks}`, ({ cards }) => wholeHand(cards, told.ranks)?.[0])
    return told
  }

  /** Clicks any card and then any opponent, with each mouse button in turn. Chat must report that very ask. */
  async ask () {
    const { ranks, table } = await this.#hand()
    const { lines } = this.body
    const holders = [...table.matchAll(/(\S+) \(cards [1-9]/g)].map(match => match[1])
    const opponent = pick(holders.filter(name => name !== this.name))
    const rankOn = card => ranks.find(rank => spelling(rank) === card.text)
    // A partly covered card looks like the small one in the report of the last ask.
    const lastAsk = lines.findLast(line => ASK.test(line))?.match(ASK)[1]
    const surelyHeld = card => rankOn(card) && plural(rankOn(card)) !== lastAsk
    const button = this.#asks++ % 2 ? 'left' : 'right'
    const since = lines.length
    let card
    const aim = await this.#spot(`one of the cards ${ranks}`, ({ cards }) => {
      card = pick(wholeHand(cards, ranks) ?? cards.filter(surelyHeld))
      return card
    })
    this.body.clickFrame(aim, button)
    await this.click(opponent, button)
    const said = await this.hear(`${this.name} asks`, since)
    assert.equal(said.match(ASK)[0], `${this.name} asks ${opponent} for ${plural(rankOn(card))}`)
  }

  /** Plays until the match ends, and returns the result line. With `asks`, stops once the table has heard that many. */
  async play (asks = Infinity) {
    const { lines } = this.body
    const start = lines.findLastIndex(line => /^(The cards are dealt|The match goes on where|You are back)/.test(line))
    const news = () => {
      const heard = lines.slice(start)
      const result = heard.find(line => line.startsWith('Game over'))
      if (result || heard.filter(line => ASK.test(line)).length >= asks) return { over: true, result }
      return heard.findLast(line => line.startsWith('Your turn') || ASK.test(line))?.startsWith('Your turn') && {}
    }
    assert(start >= 0, 'no match has begun')
    while (true) {
      const { over, result } = await this.body.until('a turn or the result', news)
      if (over) return result
      await this.ask()
    }
  }

  // Stakes

  async offer (name) {
    await this.pockets.opened()
    await this.pockets.quickMove(name)
  }

  /** How many of an item the open chest screen shows in each row, once that adds up to `total`. */
  async rowsOf (name, total) {
    const rows = () => {
      const { slots, inventoryStart } = this.pockets.window
      const stacks = row => slots.slice(9 * row, 9 * row + 9).filter(Boolean)
      return Array.from({ length: inventoryStart / 9 }, (_, row) => this.pockets.count(stacks(row))[name] ?? 0)
    }
    await this.body.until(`${total} ${name} on offer`, () => rows().reduce((a, b) => a + b) === total)
    return rows()
  }

  /** Presses Ready in the stakes screen, again and again while an offer is too new to agree to. */
  async agree () {
    const { body, pockets } = this
    const since = body.lines.length
    for (let tries = 0; tries < 20; tries++) {
      await pockets.click(pockets.window.slots.findIndex(item => pockets.nameOf(item)?.startsWith('Ready')))
      if (body.lines.slice(since).includes(`${this.name} is Ready.`)) return
      await sleep(500)
    }
    assert.fail(`Ready was refused: ${body.lines.slice(since)}`)
  }
}

module.exports = { Player }
