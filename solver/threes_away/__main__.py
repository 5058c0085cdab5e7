"""Run the `threes` command, for `python -m threes_away`."""

from threes_away.cli.main import main

raise SystemExit(main())
