libminimo_a_SOURCES += \
	src/codegen/bytecode.c \
	src/codegen/evaluator.c \
	src/codegen/program.c \
	src/codegen/compiler/address.c \
	src/codegen/compiler/array.c \
	src/codegen/compiler/call.c \
	src/codegen/compiler/emit.c \
	src/codegen/compiler/local_arrays.c \
	src/codegen/compiler/loop.c \
	src/codegen/compiler/routine.c \
	src/codegen/compiler/scalar.c \
	src/codegen/compiler/statement.c \
	src/codegen/compiler/tracing.c \
	src/codegen/compiler/value_numbering.c \
	src/codegen/machine/fault.c \
	src/codegen/machine/machine.c \
	src/codegen/machine/memo.c \
	src/codegen/machine/perform.c \
	src/codegen/machine/pool.c \
	src/codegen/machine/vm.c
if HAVE_NATIVE
libminimo_a_SOURCES += \
	src/codegen/native/calls.c \
	src/codegen/native/linear_scan.c \
	src/codegen/native/native.c \
	src/codegen/native/operands.c \
	src/codegen/native/operation.c \
	src/codegen/native/translate.c \
	src/codegen/native/vectorize.c \
	src/codegen/native/x86.c
else
libminimo_a_SOURCES += src/codegen/native/no_native.c
DEFS += -DMINIMO_NO_NATIVE
endif
check_PROGRAMS += tests/unit/test_codegen
check_PROGRAMS += tests/unit/test_engines
tests_unit_test_engines_SOURCES = tests/unit/test_engines.c tests/unit/random_program.c \
	tests/unit/reference.c
