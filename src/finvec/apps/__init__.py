"""Applications of a trained model: search, spelling, translation, word lists, exports and the explorer."""
