"""The store for a network: several rooms in one PostgreSQL database."""
