demoscope_tests(cli)
demoscope_runs(test_cli demoscope DEMOSCOPE_PROGRAM)
