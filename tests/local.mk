# A suite is one program, made of tests/unit/test_NAME.c and what follows.
check_LIBRARIES = tests/unit/libunit.a
tests_unit_libunit_a_SOURCES = tests/unit/main.c
LDADD = tests/unit/libunit.a libminimo.a $(PROGRAM_LIBS) $(CHECK_LIBS)

.PHONY: test-programs
test-programs: $(check_PROGRAMS) $(MANUALS)

check-local: test-programs
	$(AM_V_at)$(srcdir)/tests/run --build .

# Generated models, of which `check` tries only a few.
SEEDS = 0-4999

.PHONY: soak
soak: minimo
	$(AM_V_at)$(srcdir)/tests/run --build . --seeds $(SEEDS) tests/generated

.PHONY: coverage
coverage:
	$(AM_V_at)+$(srcdir)/scripts/coverage coverage

# The tests' HOME.
clean-local:
	rm -rf home
