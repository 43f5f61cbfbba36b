'use strict'
// A mineflayer bot's ticks, eyes and hands. Where mineflayer differs from Mojang's client, this writes the packets.
const assert = require('node:assert')
const { EventEmitter, once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const { Vec3 } = require('vec3')

const PATIENCE = 30_000 // only a failing test waits this long
const TICK = 50
const BLOCK_REACH = 4.5
const HANDS = ['main_hand', 'off_hand']

class Body {
  lines = []
  failure = null
  seat = null
  reach = 3
  #news = new EventEmitter()
  #sequence = 0
  #acknowledged = 0

  constructor (bot) {
    this.bot = bot
    const client = bot._client
    this.oneInteractPacket = bot.registry.version.version >= 775
    bot.on('messagestr', (text, position) => position === 'game_info' || this.lines.push(...text.split('\n')))
    bot.on('kicked', reason => this.#fail(`kicked: ${JSON.stringify(reason)}`))
    bot.on('error', error => this.#fail(error.message))
    bot.on('end', reason => this.#fail(`disconnected: ${reason}`))
    client.on('packet', () => this.#news.emit('news'))
    client.on('acknowledge_player_digging', ({ sequenceId }) => { this.#acknowledged = sequenceId })
    client.on('set_passengers', ({ entityId, passengers }) => {
      if (passengers.includes(bot.entity.id)) this.seat = bot.entities[entityId]
      else if (this.seat?.id === entityId) this.seat = null
    })
    client.on('entity_update_attributes', ({ properties }) => {
      this.reach = properties.find(({ key }) => String(key).endsWith('entity_interaction_range'))?.value ?? this.reach
    })
    bot.once('spawn', () => {
      const clock = setInterval(() => this.tick(), TICK)
      bot.once('end', () => clearInterval(clock))
    })
  }

  #fail (why) {
    this.failure ??= why
    this.#news.emit('news')
  }

  /** Returns the first truthy result of `look`, which runs again after each tick and batch of packets. */
  async until (what, look) {
    const signal = AbortSignal.timeout(PATIENCE)
    while (true) {
      const seen = look()
      if (seen) return seen
      const trouble = this.failure ?? (signal.aborted && 'gave up')
      if (trouble) throw new Error(`${trouble}, waiting for ${what}. Chat:\n${this.lines.slice(-6).join('\n')}`)
      await once(this.#news, 'news', { signal }).catch(() => {})
      await new Promise(setImmediate)
    }
  }

  /** The first line of chat from number `since` on that starts with the text. */
  hear (text, since = 0) {
    return this.until(`"${text}"`, () => this.lines.slice(since).find(line => line.startsWith(text)))
  }

  write (packet, fields = {}) {
    this.bot._client.write(packet, fields)
  }

  /** mineflayer ends no ticks, and a rider's look is never sent. */
  tick () {
    if (this.seat) this.write('look', { ...this.#degrees(), flags: {} })
    this.write('tick_end')
    this.#news.emit('news')
  }

  get eye () {
    return this.seat ? this.seat.position.offset(0, 1.02, 0) : this.bot.entity.position.offset(0, 1.62, 0)
  }

  #degrees () {
    const { yaw, pitch } = this.bot.entity
    return { yaw: 180 - yaw * 180 / Math.PI, pitch: -pitch * 180 / Math.PI }
  }

  #angles (point) {
    const { x, y, z } = point.minus(this.eye)
    return { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) }
  }

  #face (point) {
    const { yaw, pitch } = this.#angles(point)
    return this.bot.look(yaw, pitch, true)
  }

  /** In a straight line, by mineflayer's own physics: whatever is in the way stops it. */
  async walkTo (x, z) {
    const { bot } = this
    const goal = new Vec3(x, this.eye.y, z)
    const press = (forward, sprint) => {
      if (forward === bot.controlState.forward && sprint === bot.controlState.sprint) return
      this.write('player_input', { inputs: { forward, sprint } })
      bot.setControlState('forward', forward)
      bot.setControlState('sprint', sprint)
    }
    const steer = () => {
      const left = this.eye.xzDistanceTo(goal)
      press(left > 0.3, left > 2)
      if (left > 0.3) this.#face(goal)
    }
    bot.on('physicsTick', steer)
    try {
      const still = () => !bot.controlState.forward && Math.hypot(bot.entity.velocity.x, bot.entity.velocity.z) < 0.03
      await this.until(`arrival at ${x} ${z}`, () => this.eye.xzDistanceTo(goal) <= 0.3 && still())
    } finally {
      bot.off('physicsTick', steer)
    }
  }

  /** Heads for a spot until it is there at that height, and swims up if need be. Returns the height. */
  async travelTo (x, z, y) {
    const { bot } = this
    const away = () => this.eye.xzDistanceTo(new Vec3(x, 0, z))
    const steer = () => {
      bot.setControlState('forward', away() > 0.2)
      bot.setControlState('jump', bot.entity.isInWater && bot.entity.position.y < y)
      if (away() > 0.2) this.#face(new Vec3(x, this.eye.y, z))
    }
    bot.on('physicsTick', steer)
    try {
      await this.until(`arrival at ${x} ${y} ${z}`, () => away() < 0.4 && Math.abs(bot.entity.position.y - y) < 0.3)
    } catch (error) {
      throw new Error(`At ${bot.entity.position}: ${error.message}`)
    } finally {
      bot.off('physicsTick', steer)
      bot.clearControlStates()
    }
    return bot.entity.position.y
  }

  /** Presses Shift and lets go. */
  async shift () {
    for (const shift of [true, false]) {
      this.write('player_input', { inputs: { shift } })
      await sleep(TICK)
    }
  }

  /** A right click on a block, with the crosshair towards a point in it. Returns once it is acknowledged. */
  async useBlock (point) {
    const { bot } = this
    await this.#face(point)
    await bot.waitForTicks(2)
    const block = bot.world.raycast(this.eye, point.minus(this.eye).normalize(), BLOCK_REACH)
    assert(block?.position.equals(point.floored()), `from ${this.eye}, ${block?.name} hides ${point}`)
    const { x: cursorX, y: cursorY, z: cursorZ } = block.intersect.minus(block.position)
    const flags = { insideBlock: false, worldBorderHit: false }
    const place = { location: block.position, direction: block.face, cursorX, cursorY, cursorZ, ...flags }
    this.write('block_place', { ...place, hand: this.#hand(0), sequence: ++this.#sequence })
    if (block.name === 'crafting_table') {
      this.write('arm_animation', { hand: this.#hand(0) })
    } else { // the client expects nothing of this click, so it tries the item and then the other hand
      if (bot.heldItem) this.#useItem(0)
      this.write('block_place', { ...place, hand: this.#hand(1), sequence: ++this.#sequence })
    }
    await this.#acknowledgement()
  }

  /** A window click that was predicted right has no answer. Using the empty off hand does nothing, and has one. */
  caughtUp () {
    this.#useItem(1)
    return this.#acknowledgement()
  }

  #acknowledgement () {
    return this.until('an acknowledgement', () => this.#acknowledged >= this.#sequence)
  }

  /** Clicks a frame where `Sight.aim` says. The click is sent before the look of its tick. */
  clickFrame ({ frame, hit, offset }, button) {
    assert(hit.distanceTo(this.eye) <= this.reach, `${hit} is beyond a reach of ${this.reach} from ${this.eye}`)
    Object.assign(this.bot.entity, this.#angles(hit))
    const target = { target: frame, sneaking: false }
    if (button === 'left') {
      if (this.oneInteractPacket) this.write('attack', { entityId: frame })
      else this.write('use_entity', { ...target, mouse: 1 })
    } else if (this.oneInteractPacket) {
      this.write('use_entity', { ...target, hand: this.#hand(0), location: offset })
    } else {
      this.write('use_entity', { ...target, ...offset, hand: 0, mouse: 2 })
      this.write('use_entity', { ...target, hand: 0, mouse: 0 })
    }
    this.write('arm_animation', { hand: this.#hand(0) })
    this.tick()
  }

  #useItem (hand) {
    const { yaw: x, pitch: y } = this.#degrees()
    this.write('use_item', { hand: this.#hand(hand), sequence: ++this.#sequence, rotation: { x, y } })
  }

  #hand (number) {
    return this.oneInteractPacket ? HANDS[number] : number
  }
}

module.exports = { Body }
