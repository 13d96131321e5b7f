libminimo_a_SOURCES += \
	src/ast/ast.c \
	src/ast/build.c \
	src/ast/print.c \
	src/ast/walk.c
