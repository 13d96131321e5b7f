libminimo_a_SOURCES += \
	src/browse/complete.c \
	src/browse/describe.c \
	src/browse/list.c \
	src/browse/member.c \
	src/browse/sheet.c
check_PROGRAMS += tests/unit/test_complete
