"""Trainers. Each entry of `finvec.config.trainers` names a module here that has `train(task) -> Vectors`."""
