libminimo_a_SOURCES += \
	src/diagram/charts.c \
	src/diagram/classes.c \
	src/diagram/components.c \
	src/diagram/dot.c \
	src/diagram/machines.c
