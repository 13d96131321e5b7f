libminimo_a_SOURCES += \
	src/ast/ast.c \
	src/ast/build.c \
	src/ast/build_expr.c \
	src/ast/print.c \
	src/ast/print_expr.c \
	src/ast/walk.c
