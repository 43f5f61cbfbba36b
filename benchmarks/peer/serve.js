// The peer, set up as ours is: loopback, no account check, a flat world, four chunks of view.
const settings = {
  host: '127.0.0.1',
  port: Number(process.argv[2]),
  version: '1.21.4',
  'online-mode': false,
  'max-players': 500,
  'view-distance': 4,
  generation: { name: 'superflat', options: { seed: 1 } },
  // It has no defaults for the rest.
  motd: 'benchmark',
  gameMode: 1,
  difficulty: 1,
  kickTimeout: 60000,
  plugins: {},
  'max-entities': 100,
  'player-list-text': { header: { text: '' }, footer: { text: '' } },
  logging: false,
  noConsoleOutput: true
}
require('flying-squid').createMCServer(settings)
setTimeout(process.exit, 5 * 60 * 1000) // in case the benchmark dies without ending it
