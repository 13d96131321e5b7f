libminimo_a_SOURCES += \
	src/instance/attribute.c \
	src/instance/choose.c \
	src/instance/class_rules.c \
	src/instance/component_rules.c \
	src/instance/contents.c \
	src/instance/expand.c \
	src/instance/lookup.c \
	src/instance/member.c \
	src/instance/outer.c \
	src/instance/scope.c \
	src/instance/states.c \
	src/instance/subtype.c \
	src/instance/tables.c \
	src/instance/tree.c \
	src/instance/unknown.c
check_PROGRAMS += tests/unit/test_instance
check_PROGRAMS += tests/unit/test_instance_rules
