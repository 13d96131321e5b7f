libminimo_a_SOURCES += \
	src/ir/array.c \
	src/ir/builtin.c \
	src/ir/differentiate.c \
	src/ir/expr.c \
	src/ir/function.c \
	src/ir/ir.c \
	src/ir/model.c \
	src/ir/print.c \
	src/ir/rewrite.c \
	src/ir/scalar.c \
	src/ir/search.c \
	src/ir/supplied.c \
	src/ir/store.c \
	src/ir/verify.c
check_PROGRAMS += tests/unit/test_differentiate
check_PROGRAMS += tests/unit/test_ir
check_PROGRAMS += tests/unit/test_verify
