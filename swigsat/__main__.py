from swigsat.cli.main import main

raise SystemExit(main())
