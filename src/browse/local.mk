libminimo_a_SOURCES += \
	src/browse/complete.c \
	src/browse/describe.c \
	src/browse/packages.c \
	src/browse/summary.c
check_PROGRAMS += tests/unit/test_complete
