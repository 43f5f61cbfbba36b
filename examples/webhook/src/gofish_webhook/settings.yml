# The webhook's address, from "Copy Webhook URL" in Discord. Keep it secret: anyone who has it can post.
# While this is empty, nothing is sent.
url: ""
