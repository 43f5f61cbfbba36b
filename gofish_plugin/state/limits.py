"""How often one account may do what a whole table sees and hears, by click or by command."""

from cardroom.api import Budget

TABLE_CHANGES = Budget("table changes", per_second=1, burst=80)  # sitting, Ready, bots, offers and asks
ASKS = Budget("asks", per_second=0.5, burst=20)  # each is animated for all who watch; more are slowed
DEALS = Budget("deals", per_second=0.1, burst=10)  # each match is archived for good
OFFER_LINES = Budget("offer lines", per_second=0.5, burst=8)
