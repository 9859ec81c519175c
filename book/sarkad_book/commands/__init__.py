"""The `sarkad` command: each module adds its subcommands to the parser of `cli`."""
