libminimo_a_SOURCES += \
	src/dae/access.c \
	src/dae/equations.c \
	src/dae/plan.c \
	src/dae/print.c \
	src/dae/derived/jumps.c \
	src/dae/derived/rebind.c \
	src/dae/derived/variation.c \
	src/dae/graph/blocks.c \
	src/dae/graph/groups.c \
	src/dae/index/choice.c \
	src/dae/index/definitions.c \
	src/dae/index/dummies.c \
	src/dae/index/echelon.c \
	src/dae/index/hidden.c \
	src/dae/index/index.c \
	src/dae/index/outset.c \
	src/dae/index/wishes.c \
	src/dae/initial/assumed.c \
	src/dae/initial/bind.c \
	src/dae/initial/conditions.c \
	src/dae/initial/guesses.c \
	src/dae/initial/idle.c \
	src/dae/initial/initial.c \
	src/dae/initial/rivals.c \
	src/dae/prepare/companions.c \
	src/dae/prepare/history.c \
	src/dae/prepare/inline.c \
	src/dae/prepare/lift.c \
	src/dae/prepare/limiters.c \
	src/dae/prepare/outline.c \
	src/dae/prepare/relations.c \
	src/dae/prepare/site.c \
	src/dae/prepare/triggers.c \
	src/dae/solve/bounds.c \
	src/dae/solve/constrained.c \
	src/dae/solve/coupling.c \
	src/dae/solve/dynamics.c \
	src/dae/solve/entries.c \
	src/dae/solve/fuse.c \
	src/dae/solve/loop.c \
	src/dae/solve/mixed.c \
	src/dae/solve/reach.c \
	src/dae/solve/readers.c \
	src/dae/solve/roll.c \
	src/dae/solve/solver.c \
	src/dae/solve/sort.c \
	src/dae/solve/states.c \
	src/dae/solve/tear.c \
	src/dae/solve/write_back.c \
	src/dae/structure/alias.c \
	src/dae/structure/alias_sets.c \
	src/dae/structure/constants.c \
	src/dae/structure/live.c \
	src/dae/structure/phase.c \
	src/dae/structure/structure.c \
	src/dae/structure/taps.c \
	src/dae/structure/valuer.c \
	src/dae/structure/zeros.c \
	src/dae/system/balance.c \
	src/dae/system/census.c \
	src/dae/system/incidence.c \
	src/dae/system/linear.c \
	src/dae/system/match.c \
	src/dae/system/system.c \
	src/dae/system/unknowns.c

# Connections and units.
libminimo_a_SOURCES += \
	src/dae/connect/connections.c \
	src/dae/connect/spanning_trees.c \
	src/dae/connect/streams.c \
	src/dae/units/unit.c \
	src/dae/units/units.c
check_PROGRAMS += tests/unit/test_connections
check_PROGRAMS += tests/unit/test_graphs
check_PROGRAMS += tests/unit/test_units
