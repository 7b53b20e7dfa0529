"""What several trainers share: encoded text, counts, matrices, sampling and the loop over epochs."""
