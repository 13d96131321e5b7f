libminimo_a_SOURCES += \
	src/session/columns.c \
	src/session/declare.c \
	src/session/entry.c \
	src/session/files.c \
	src/session/infer.c \
	src/session/spell.c \
	src/session/store.c \
	src/session/turn.c
