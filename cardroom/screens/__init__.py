"""Pictures on maps, and clicks on them."""
