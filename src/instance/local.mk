libminimo_a_SOURCES += \
	src/instance/attribute.c \
	src/instance/choose.c \
	src/instance/class_rules.c \
	src/instance/component_rules.c \
	src/instance/constraint.c \
	src/instance/contents.c \
	src/instance/duplicate.c \
	src/instance/import.c \
	src/instance/lookup.c \
	src/instance/member.c \
	src/instance/modifier_rules.c \
	src/instance/open.c \
	src/instance/outer.c \
	src/instance/outline.c \
	src/instance/scope.c \
	src/instance/state_class.c \
	src/instance/states.c \
	src/instance/subtype.c \
	src/instance/tree.c \
	src/instance/unknown.c
check_PROGRAMS += tests/unit/test_instance
check_PROGRAMS += tests/unit/test_instance_rules
