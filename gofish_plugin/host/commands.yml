# The host's own commands, in the form of plugin.yml.
name: Server
version: 1.1.0
main: gofish_plugin.host.world.operators.Operators
commands:
  help: {permission: server.help, arguments: "[command...]"}
  list: {permission: server.list}
  spawn: {permission: server.spawn}
  hub: {permission: server.hub}
  say: {permission: server.say, arguments: "<message...>"}
  give: {permission: server.give, arguments: "<player> <item> [amount]"}
  tp: {permission: server.tp, arguments: "<player> [x] [y] [z]", aliases: [teleport]}
  op: {permission: server.op, arguments: "<player>"}
  deop: {permission: server.op, arguments: "<player>"}
  oplist: {permission: server.op}
  kick: {permission: server.kick, arguments: "<player> [reason...]"}
  ban: {permission: server.ban, arguments: "<player> [reason...]"}
  pardon: {permission: server.ban, arguments: "<banned>", aliases: [unban]}
  banlist: {permission: server.ban}
  whitelist:
    permission: server.whitelist
    subcommands:
      "on": {permission: server.whitelist}
      "off": {permission: server.whitelist}
      add: {permission: server.whitelist, arguments: "<player>"}
      remove: {permission: server.whitelist, arguments: "<player>"}
      list: {permission: server.whitelist}
  permission:
    permission: server.op
    subcommands:
      grant: {permission: server.op, arguments: "<player> <permission>"}
      deny: {permission: server.op, arguments: "<player> <permission>"}
      reset: {permission: server.op, arguments: "<player> <permission>"}
      list: {permission: server.op}
  stop: {permission: server.stop}
permissions:
  server.chat: {description: Write in chat, default: true}
  server.help: {description: List commands, default: true}
  server.list: {description: See who is online, default: true}
  server.spawn: {description: Go to the spawn, default: true}
  server.hub: {description: Go back to the network's hub, default: true}
  server.spawn.edit: {description: Build in the protected spawn}
  server.say: {description: Make announcements}
  server.give: {description: Make items}
  server.tp: {description: Teleport players}
  server.op: {description: Appoint operators and change permissions}
  server.kick: {description: Disconnect players}
  server.ban: {description: Ban and pardon}
  server.whitelist: {description: Manage the whitelist}
  server.stop: {description: Stop the server}
