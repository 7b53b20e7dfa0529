"""Read and write the files and objects of other tools."""
