libminimo_a_SOURCES += \
	src/report/column_names.c \
	src/report/compile.c \
	src/report/evaluate.c
