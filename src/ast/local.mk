libminimo_a_SOURCES += \
	src/ast/ast.c \
	src/ast/build_class.c \
	src/ast/build_clause.c \
	src/ast/build_element.c \
	src/ast/build_expr.c \
	src/ast/print_class.c \
	src/ast/print_clause.c \
	src/ast/print_expr.c \
	src/ast/walk.c
