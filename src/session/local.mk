libminimo_a_SOURCES += \
	src/session/columns.c \
	src/session/entry.c \
	src/session/format.c \
	src/session/infer.c \
	src/session/reports.c \
	src/session/session.c \
	src/session/wrapper.c
