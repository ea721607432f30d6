"""Games on social networks: one adapter, and a thin client for each network."""
