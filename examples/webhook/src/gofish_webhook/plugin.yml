name: Webhook
version: 1.0.0
main: gofish_webhook.plugin.Webhook
cardroom_api: 1
depend: [GoFish]
settings: gofish_webhook.settings.WebhookSettings
description: Posts the result of each match to a Discord webhook
