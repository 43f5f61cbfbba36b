# Settings for the server. A key that is left out has the value shown here.
# After a change, run `python3 run.py check` (or `gofish check`), then restart the server.
# To change a recipe or a text, `python3 run.py override` puts a copy of it in this folder.

# The address to listen on: 127.0.0.1 is this machine only, 0.0.0.0 lets friends in.
host: 127.0.0.1
# The port that players connect to.
port: 25565
# Verify accounts with Mojang. With false, anyone can join under any name, an operator's too.
online_mode: true
# The most players online at once.
max_players: 100
# The text in the server list.
motd: MOTD
# The picture in the server list, resized to 64x64. Empty uses server-icon.png, if this folder has one.
icon: ""
# For players whose own language has no texts: en, es, de, or a file of yours in lang/.
language: en
# Installed plugins to leave out, by name. What they have saved is kept.
disabled_plugins: []

world:
  # What a new world starts as: lake, lawn or empty. A world that has been made stays as it is.
  preset: lake
  # The sun stands still at day, noon, dusk, night or midnight, or at a tick from 0 to 23999.
  time: noon
  # How many blocks the world reaches each way from 0,0. It grows to fit the lake or your own build.
  radius: 128
  # How many chunks a player sees each way. With 8, the lake's far shore shows from the spawn.
  view_distance: 8
  # How many blocks around the spawn are protected from building.
  protected_radius: 16
  # A dropped item goes back to whoever dropped it after this long.
  drop_return_minutes: 5
  # Items of your own, for kits, recipes and /give. In place of {}, write indented lines such as
  #   trophy: {item: gold_ingot, name: "Golden Trophy", lore: ["Winter cup"]}
  named_items: {}
  # Given once, at a player's first login. Write {} for nothing.
  starter_kit:
    oak_planks: 64
    stick: 16
    crafting_table: 1
    cod: 2
    cyan_wool: 2
    emerald: 8
  # How often each player can take a ration from the supply barrel.
  ration_days: 1
  # What one ration holds.
  ration:
    spruce_planks: 32
    birch_planks: 32
    cherry_planks: 32
    stick: 16
    cod: 1
    cyan_wool: 1
    emerald: 4

chat:
  # How many chat lines one player may send in a minute.
  lines_per_minute: 40
  # How many commands one player may send in a second.
  commands_per_second: 20

# This server's name among the rooms that share a database.
room: main
# Empty saves to SQLite in this folder. To share: "postgresql://user:password@host/database".
database: ""

proxy:
  # none, velocity (modern forwarding) or bungeeguard. A proxy verifies accounts in this server's place.
  mode: none
  # The file with Velocity's forwarding secret or BungeeGuard's token. A relative path starts here.
  secret_file: ""
  # Where /hub leads: the proxy's name for a server or, with no proxy, HOST:PORT.
  hub: ""
  # Every connection begins with HAProxy's PROXY header, which gives the player's real address.
  protocol: false
  # With `protocol`, the only addresses or ranges that may connect.
  trusted: [127.0.0.1, "::1"]

metrics:
  # Serve Prometheus metrics. Needs the `metrics` extra.
  enabled: false
  # The address to serve them on. They have no password.
  host: 127.0.0.1
  # The port to serve them on.
  port: 9225
