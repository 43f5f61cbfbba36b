name: GoFish
version: 1.1.0
main: gofish_plugin.plugin.GoFish
cardroom_api: 1
settings: gofish_plugin.settings.GoFishSettings
settings_in_server_yml: true
prefix_records: false
motd: "Go Fish: pull up a chair"
description: Go Fish on a card table, with stakes, bots and lessons

# In `arguments`, <this> is required and [this] is optional.
# Players read each command's description from the language files, under `help`.
commands:
  gofish:
    description: Play Go Fish by chat
    permission: gofish.play
    aliases: [gf]
    subcommands:
      help: {permission: gofish.play}
      rules: {permission: gofish.play}
      ready: {permission: gofish.play}
      unready: {permission: gofish.play}
      alone: {permission: gofish.bots, arguments: "[bots] [level]"}
      bot:
        permission: gofish.bots
        subcommands:
          add: {permission: gofish.bots, arguments: "[level]"}
          remove: {permission: gofish.bots}
      hand: {permission: gofish.play}
      ask: {permission: gofish.play, arguments: "<opponent> <rank>"}
      stakes: {permission: gofish.stakes}
      pause: {permission: gofish.play, arguments: "[confirm]"}
      resume: {permission: gofish.play}
      abandon: {permission: gofish.play, arguments: "[match]"}
      resign: {permission: gofish.play, arguments: "[confirm]"}
      rematch: {permission: gofish.play}
      stats: {permission: gofish.stats, arguments: "[player]"}
      top: {permission: gofish.stats}
      admin:
        permission: gofish.admin
        subcommands:
          tables: {permission: gofish.admin, arguments: "[page]"}
          matches: {permission: gofish.admin, arguments: "[page]"}
          pots: {permission: gofish.admin, arguments: "[page]"}
          goto: {permission: gofish.admin, arguments: "<table...>"}
          remove: {permission: gofish.admin, arguments: "<table...>"}
          public: {permission: gofish.admin, arguments: "<table...>"}
          record: {permission: gofish.admin, arguments: "<match>"}
          refund: {permission: gofish.admin, arguments: "<match>"}

# `default` is true (everyone), op (operators) or false (only those who are granted it).
permissions:
  gofish.play: {description: Join tables and play, default: true}
  gofish.bots: {description: Play with bots, default: true}
  gofish.stakes: {description: Stake items, default: true}
  gofish.stats: {description: See statistics, default: true}
  gofish.build: {description: Place tables and chairs, default: true}
  gofish.admin: {description: "Manage anyone's tables, matches and pots", default: op}
