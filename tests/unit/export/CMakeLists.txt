find_package(GIF REQUIRED)
demoscope_tests(export demoscope_export GIF::GIF)
demoscope_runs(test_export repeater DEMOSCOPE_REPEATER)
