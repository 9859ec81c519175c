"""Publishing: the command line, the Voila launcher and the theme."""
