libminimo_a_SOURCES += \
	src/plantuml/forms.c \
	src/plantuml/label.c \
	src/plantuml/lines.c \
	src/plantuml/naming.c \
	src/plantuml/read.c \
	src/plantuml/skeleton.c \
	src/plantuml/states.c
