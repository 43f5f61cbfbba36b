'use strict'
// Runs players for the Python tests: one JSON request on each line in, one answer on each line out, in any order.
const net = require('node:net')
const readline = require('node:readline')
const { Player } = require('./player')
const { learn } = require('./reading')

console.log = console.error // the libraries' remarks must not mix with the answers

// Every connection of this process is noted, and none may leave the machine.
const contacts = new Set()
const connect = net.Socket.prototype.connect
net.Socket.prototype.connect = function (...args) {
  const [{ host, port }] = Array.isArray(args[0]) ? args[0] : args
  contacts.add(`${host}:${port}`)
  if (host !== '127.0.0.1') throw new Error(`a player tried to reach ${host}`)
  return connect.apply(this, args)
}

const players = new Map()
const host = {
  learn,
  contacts: () => [...contacts],
  join (name, ...rest) {
    players.set(name, new Player(name, ...rest))
    return players.get(name).joined()
  }
}

readline.createInterface({ input: process.stdin }).on('close', process.exit).on('line', async line => {
  const { id, player, method, args } = JSON.parse(line)
  const answer = fields => process.stdout.write(JSON.stringify({ id, ...fields }) + '\n')
  try {
    answer({ value: await (player ? players.get(player) : host)[method](...args) })
  } catch (error) {
    answer({ error: `${player ?? args[0]}: ${error.stack}` })
  }
})
