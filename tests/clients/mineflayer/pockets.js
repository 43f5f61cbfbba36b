'use strict'
// The inventory and open windows.
const assert = require('node:assert')

const [PICK_UP, QUICK_MOVE, SWAP] = [0, 1, 2]
const [LEFT, RIGHT] = [0, 1]
const RESULT = 0

class Pockets {
  #body
  #bot
  #stateId = 0
  #filled = null // the id of the window whose items came last

  constructor (body) {
    this.#body = body
    this.#bot = body.bot
    body.bot._client.on('set_cursor_item', ({ contents }) => { // mineflayer ignores this packet
      this.window.selectedItem = require('prismarine-item')(body.bot.registry).fromNotch(contents)
    })
    body.bot._client.on('set_slot', ({ stateId }) => { this.#stateId = stateId })
    body.bot._client.on('window_items', ({ stateId, windowId }) => { [this.#stateId, this.#filled] = [stateId, windowId] })
  }

  get window () {
    return this.#bot.currentWindow ?? this.#bot.inventory
  }

  /** A custom item's title, or else the item's id. */
  nameOf (item) {
    const title = item?.components.find(({ type }) => type === 'item_name' || type === 'custom_name')
    return title ? require('prismarine-chat')(this.#bot.registry).fromNotch(title.data).toString() : item?.name
  }

  count (items = this.window.items()) {
    const counts = {}
    for (const item of items) counts[this.nameOf(item)] = (counts[this.nameOf(item)] ?? 0) + item.count
    return counts
  }

  opened () {
    return this.#body.until('a window', () => this.#bot.currentWindow?.id === this.#filled)
  }

  close () {
    this.#bot.closeWindow(this.window)
  }

  #slotOf (name) {
    const item = this.window.items().find(item => this.nameOf(item) === name)
    assert(item, `no ${name} among ${JSON.stringify(this.count())}`)
    return item.slot
  }

  /** Predicts the click as a client does, and waits for any correction. Component hashes are zero. */
  async click (slot, mouseButton = LEFT, mode = PICK_UP) {
    const { window } = this
    const stateId = this.#stateId
    const hashed = item => item && {
      itemId: item.type, itemCount: item.count, components: item.components.map(({ type }) => ({ type, hash: 0 })), removeComponents: []
    }
    const before = window.slots.map(item => JSON.stringify(hashed(item)))
    window.acceptClick({ slot, mouseButton, mode, windowId: window.id, item: window.slots[slot] })
    const changedSlots = window.slots.map((item, location) => ({ location, item: hashed(item) }))
      .filter(({ location, item }) => JSON.stringify(item) !== before[location])
    const cursorItem = hashed(window.selectedItem)
    this.#body.write('window_click', { windowId: window.id, stateId, slot, mouseButton, mode, changedSlots, cursorItem })
    await this.#body.caughtUp()
  }

  quickMove (name) {
    return this.click(this.#slotOf(name), LEFT, QUICK_MOVE)
  }

  /** Lays out `cells`, nine item names or nulls, in the open crafting table, and takes the result. */
  async craft (result, cells) {
    const click = async (slot, button = LEFT) => { // mineflayer's own
      await this.#bot.clickWindow(slot, button, PICK_UP)
      await this.#body.caughtUp()
    }
    for (const name of new Set(cells.filter(Boolean))) {
      const home = this.#slotOf(name)
      await click(home)
      for (const [cell, wanted] of cells.entries()) if (wanted === name) await click(1 + cell, RIGHT)
      if (this.window.selectedItem) await click(home)
    }
    await this.#body.until(result, () => this.nameOf(this.window.slots[RESULT]) === result)
    await click(RESULT)
    await click(this.window.firstEmptyInventorySlot())
  }

  async hold (name) {
    const slot = this.#slotOf(name)
    if (slot >= this.window.hotbarStart) return this.#bot.setQuickBarSlot(slot - this.window.hotbarStart)
    await this.click(slot, this.#bot.quickBarSlot, SWAP)
    this.close()
  }
}

module.exports = { Pockets }
