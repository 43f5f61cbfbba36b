'use strict'
// The nine framed maps that a player was sent, as one picture, and where its pixels lie in the world.
const { Vec3 } = require('vec3')
const { read } = require('./reading')

const TILE = 128
const SIZE = 3 * TILE
const PICTURE_HEIGHT = 1 / 128 // above the floor of an invisible frame's block
const BOX_HEIGHT = 1 / 16

/** Quarter turns, clockwise from above. */
const turned = (x, z, turns) => [[x, z], [-z, x], [-x, -z], [z, -x]][turns & 3]

class Board {
  #bot
  #maps = new Map()

  constructor (bot) {
    this.#bot = bot
    bot._client.on('map', ({ itemDamage: id, columns, rows, x, y, data }) => {
      if (!this.#maps.has(id)) this.#maps.set(id, new Uint8Array(TILE * TILE))
      for (let row = 0; row < (rows ?? 0); row++) {
        this.#maps.get(id).set(data.subarray(row * columns, (row + 1) * columns), (y + row) * TILE + x)
      }
    })
  }

  /** The board beside an eye, seen from that side of the table, or null if there is none. */
  seenFrom (eye) {
    const { entities, registry } = this.#bot
    const keys = registry.entitiesByName.glow_item_frame.metadataKeys
    const frames = Object.values(entities)
      .filter(({ name, position }) => name === 'glow_item_frame' && position.xzDistanceTo(eye) < 5)
      .map(({ id, position, metadata }) => ({
        id,
        floor: position.floored().offset(0.5, 0, 0.5),
        rotation: metadata[keys.indexOf('rotation')] ?? 0,
        pixels: this.#maps.get(metadata[keys.indexOf('item')]?.components?.find(one => one.type === 'map_id')?.data)
      }))
    return frames.length === 9 && frames.every(frame => frame.pixels) ? new Sight(frames, eye) : null
  }
}

class Sight {
  constructor (frames, eye) {
    this.frames = frames
    this.eye = eye
    this.centre = frames.reduce((sum, frame) => sum.plus(frame.floor), new Vec3(0, 0, 0)).scaled(1 / 9)
    this.side = Math.round(Math.atan2(this.centre.x - eye.x, eye.z - this.centre.z) / (Math.PI / 2)) // south is 0
  }

  /** The labels and cards that are upright from here. */
  read () {
    const picture = new Uint8Array(SIZE * SIZE)
    const middle = (TILE - 1) / 2
    for (const { floor, rotation, pixels } of this.frames) {
      const [across, down] = turned(floor.x - this.centre.x, floor.z - this.centre.z, -this.side).map(Math.round)
      const [cos, sin] = turned(1, 0, rotation - this.side)
      for (let at = 0; at < pixels.length; at++) {
        const u = at % TILE - middle
        const v = Math.floor(at / TILE) - middle
        const column = (across + 1) * TILE + middle + u * cos - v * sin
        const row = (down + 1) * TILE + middle + u * sin + v * cos
        picture[row * SIZE + column] = pixels[at]
      }
    }
    return read(picture, SIZE)
  }

  /** With the crosshair on the middle of a box of pixels: the frame that it meets, and where. */
  aim ({ left, right, top, bottom }) {
    const [x, z] = turned((left + right - SIZE) / 2 / TILE, (top + bottom - SIZE) / 2 / TILE, this.side)
    const ray = this.centre.offset(x, PICTURE_HEIGHT, z).minus(this.eye)
    const hit = this.eye.plus(ray.scaled((this.centre.y + BOX_HEIGHT - this.eye.y) / ray.y))
    const frame = this.frames.find(({ floor }) => Math.abs(hit.x - floor.x) <= 0.5 && Math.abs(hit.z - floor.z) <= 0.5)
    return { frame: frame.id, hit, offset: hit.minus(frame.floor.offset(0, BOX_HEIGHT / 2, 0)) }
  }
}

module.exports = { Board }
