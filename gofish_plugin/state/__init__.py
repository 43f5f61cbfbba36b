"""What the features share: records, the values in them, questions about them, and the lifecycle."""
