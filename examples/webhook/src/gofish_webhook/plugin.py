"""The `main` of plugin.yml."""

from cardroom.api import Server, Started, Transaction
from gofish_plugin.events import MatchFinished
from gofish_webhook.delivery import Channel
from gofish_webhook.results import describe
from gofish_webhook.settings import WebhookSettings


class Webhook:
    def __init__(self, server: Server) -> None:
        if address := server.plugin_settings(WebhookSettings).address():
            channel = Channel(address, server.version)
            server.observe(MatchFinished, lambda match: channel.post(describe(match, server.language)))
        else:
            server.on(Started, _say_idle)


def _say_idle(tx: Transaction, event: Started) -> None:
    tx.log("The webhook has no address, so no results are posted. Set `url` in plugins/webhook.yml.")
