# The default scheduler needs a solver that does not run on Apple silicon. No result depends on this file.
scheduler: greedy
