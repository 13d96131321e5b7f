# Three suites and a copy of the program, in which a chosen allocation fails. `check` tries a share of
# the allocations, and `faults` nearly all.
SCARCITY_FLAGS = -Wl,--wrap=arena_alloc,--wrap=arena_copy,--wrap=arena_grow,--wrap=mmap \
    -Wl,--wrap=dlopen,--wrap=regcomp,--wrap=archive_pack,--wrap=SUNLogger_SetWarningFilename \
    -Wl,--wrap=SUNContext_Create,--wrap=CVodeInit,--wrap=IDAInit
STARVING = tests/faults/scarcity.c tests/faults/starving.c

check_PROGRAMS += tests/unit/test_memory
tests_unit_test_memory_SOURCES = tests/unit/test_memory.c $(STARVING)
tests_unit_test_memory_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)

check_PROGRAMS += tests/unit/test_memory_api
tests_unit_test_memory_api_SOURCES = tests/unit/test_memory_api.c $(STARVING)
tests_unit_test_memory_api_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)

check_PROGRAMS += tests/unit/test_memory_fmu
tests_unit_test_memory_fmu_SOURCES = tests/unit/test_memory_fmu.c $(STARVING) tests/fmu/importer.c \
    $(fmu_interpreter_so_SOURCES)
tests_unit_test_memory_fmu_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)

check_PROGRAMS += minimo-starved
minimo_starved_SOURCES = $(minimo_SOURCES) tests/faults/starved.c tests/faults/scarcity.c
nodist_minimo_starved_SOURCES = $(nodist_minimo_SOURCES)
minimo_starved_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)
minimo_starved_LDADD = $(minimo_LDADD)

FAULT_SUITES = tests/unit/test_memory tests/unit/test_memory_api tests/unit/test_memory_fmu \
    tests/unit/test_fmu_mistakes

.PHONY: faults
faults: export ALL_FAULTS = 1
faults: export CK_TIMEOUT_MULTIPLIER = 100
faults: export MINIMO = $(abs_builddir)/minimo
faults: minimo minimo-starved fmu-parts $(FAULT_SUITES)
	$(AM_V_at)cd $(srcdir) && for each in $(FAULT_SUITES); do $(abs_builddir)/$$each || exit; done
	$(AM_V_at)cd $(srcdir)/tests/cli && PYTHONPATH=.. python3 -B -m unittest test_memory
