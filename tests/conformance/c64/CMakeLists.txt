demoscope_test_program(6502 demoscope_c64)

# The vectors and pictures are not part of the project, so their tests have names of their own and
# may be skipped.
add_test(NAME conformance.6502 COMMAND test_6502 --gtest_filter=Vectors.*)
add_test(NAME conformance.vic COMMAND test_6502 --gtest_filter=Pictures.*)
set_tests_properties(conformance.6502 conformance.vic
                     PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
gtest_discover_tests(test_6502 TEST_PREFIX cpu. TEST_FILTER -Vectors.*:Pictures.* DISCOVERY_MODE PRE_TEST)
