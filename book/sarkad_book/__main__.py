from sarkad_book.commands.cli import main

raise SystemExit(main())
