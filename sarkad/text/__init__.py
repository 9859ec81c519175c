"""Steps, fights and rulings put into words, in the language set by `sarkad.speaking`."""
