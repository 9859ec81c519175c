"""Publishing: the command line, the Voila launcher and the theme."""

# One for each open page of `sarkad serve`, unless --max-kernels says otherwise.
MOST_KERNELS = 20
