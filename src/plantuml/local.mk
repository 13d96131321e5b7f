libminimo_a_SOURCES += \
	src/plantuml/label.c \
	src/plantuml/lines.c \
	src/plantuml/naming.c \
	src/plantuml/read.c \
	src/plantuml/skeleton.c \
	src/plantuml/states.c
