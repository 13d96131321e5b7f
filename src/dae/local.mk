libminimo_a_SOURCES += \
	src/dae/access.c \
	src/dae/equations.c \
	src/dae/pipeline.c \
	src/dae/print.c \
	src/dae/verify.c \
	src/dae/clocks/clocks.c \
	src/dae/clocks/conflicts.c \
	src/dae/clocks/discretize.c \
	src/dae/clocks/inference.c \
	src/dae/clocks/machines.c \
	src/dae/clocks/operators.c \
	src/dae/clocks/partitions.c \
	src/dae/clocks/split.c \
	src/dae/clocks/state_equations.c \
	src/dae/clocks/tick.c \
	src/dae/connect/connections.c \
	src/dae/connect/spanning_trees.c \
	src/dae/connect/streams.c \
	src/dae/derived/directional_derivatives.c \
	src/dae/derived/impact_slices.c \
	src/dae/derived/rebind.c \
	src/dae/derived/sampled_variables.c \
	src/dae/graph/groups.c \
	src/dae/graph/strong_components.c \
	src/dae/index/echelon.c \
	src/dae/index/hidden_constraints.c \
	src/dae/index/pantelides.c \
	src/dae/initial/initial_system.c \
	src/dae/initial/parameters.c \
	src/dae/initial/start_values.c \
	src/dae/prepare/companions.c \
	src/dae/prepare/event_sources.c \
	src/dae/prepare/held_offsets.c \
	src/dae/prepare/hoist.c \
	src/dae/prepare/inline.c \
	src/dae/prepare/limiters.c \
	src/dae/prepare/outline.c \
	src/dae/prepare/sample_delay.c \
	src/dae/prepare/site.c \
	src/dae/prepare/zero_crossings.c \
	src/dae/solve/algebraic_loops.c \
	src/dae/solve/blocks.c \
	src/dae/solve/derivative_readers.c \
	src/dae/solve/dynamics.c \
	src/dae/solve/for_loops.c \
	src/dae/solve/functions.c \
	src/dae/solve/sparsity.c \
	src/dae/solve/tables.c \
	src/dae/solve/tearing.c \
	src/dae/states/constraint_jacobian.c \
	src/dae/states/dummy_derivatives.c \
	src/dae/states/preferred_states.c \
	src/dae/states/states.c \
	src/dae/structure/alias_elimination.c \
	src/dae/structure/configuration.c \
	src/dae/structure/constant_propagation.c \
	src/dae/structure/semi_linear.c \
	src/dae/structure/static_evaluator.c \
	src/dae/structure/taps.c \
	src/dae/system/blt.c \
	src/dae/system/dulmage_mendelsohn.c \
	src/dae/system/dynamic_system.c \
	src/dae/system/incidence.c \
	src/dae/system/inverse.c \
	src/dae/system/linear.c \
	src/dae/system/local_balance.c \
	src/dae/system/loop_incidence.c \
	src/dae/system/matching.c \
	src/dae/system/system.c \
	src/dae/system/zero_factors.c \
	src/dae/units/unit.c \
	src/dae/units/units.c

check_PROGRAMS += tests/unit/test_connections
check_PROGRAMS += tests/unit/test_dae_verify
check_PROGRAMS += tests/unit/test_graphs
check_PROGRAMS += tests/unit/test_units
