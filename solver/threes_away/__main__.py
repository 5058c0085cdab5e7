"""`python -m threes_away` is the `threes` command."""

from threes_away.cli.main import main

raise SystemExit(main())
