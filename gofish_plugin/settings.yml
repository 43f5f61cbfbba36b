tables:
  # How many tables one player may have placed.
  per_player: 4
  # Raise a seated player's view, so that the board is easier to read.
  raised_view: true
  # Whoever is not Ready this long after two others are is stood up.
  ready_seconds: 60
  # The length of a turn. Then a bot moves for the player.
  turn_seconds: 60
  # How long a bot waits before it moves.
  bot_seconds: 1.5
  # After a restart, how long a seated player waits for the others before the match goes on.
  restart_wait_minutes: 2
  # Bots finish a match at a public table once no person has moved for this long.
  public_idle_minutes: 10

stakes:
  # Let players stake items on a match.
  enabled: true
  # The most items that one player can offer.
  max_items: 512
  # Items that cannot be staked, such as [diamond, go_fish_mat].
  barred: []
  # Bots finish a staked match that is still unfinished this long after its deal, once nobody is playing it.
  settle_days: 7
