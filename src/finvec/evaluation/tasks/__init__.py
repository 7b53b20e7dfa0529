"""Put the items of a test to a model."""
