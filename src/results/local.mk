libminimo_a_SOURCES += \
	src/results/compare.c \
	src/results/csv_records.c \
	src/results/csv_table.c \
	src/results/csv_writer.c \
	src/results/mat_reader.c \
	src/results/mat_result.c \
	src/results/mat_writer.c \
	src/results/name_pattern.c \
	src/results/result.c \
	src/results/solution.c \
	src/results/stream.c \
	src/results/units.c
check_PROGRAMS += tests/unit/test_table
