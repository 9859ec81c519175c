from sarkad_book.cli import main

raise SystemExit(main())
