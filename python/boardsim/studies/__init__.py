"""The commands, with a file or a folder for each."""
