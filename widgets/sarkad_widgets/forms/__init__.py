"""Parts of forms that several panels share: a sheet, an attack, the adviser."""
