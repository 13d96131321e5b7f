/* limit.h: every limit that a model or a request can pass, which is then refused. Each is far above
 * real use, and turns a crash, a hang or a full disk into a message. docs/cli.md lists them in this
 * order, and a test compares the two. Thresholds that only choose a method stay with the method. */
#ifndef MINIMO_BASE_LIMIT_H
#define MINIMO_BASE_LIMIT_H

enum {
    /* Depths. The walks along these recurse, and all of them together must fit the stack. */
    LIMIT_STACK_MEGABYTES = 8, /* what Linux gives a program, and minimo its threads */
    LIMIT_SYNTAX_DEPTH = 1000,
    LIMIT_EXPRESSION_DEPTH = 3000, /* in the ir, where a derivative may be thrice as deep */
    LIMIT_RANK = 100,              /* a node of the ir has 8 bits for it */
    LIMIT_NESTING = 200, /* components or states in others; a class that holds itself ends here */
    LIMIT_INHERITANCE = 200,  /* bases of bases */
    LIMIT_WAITING_JOBS = 600, /* sizes, constants and functions that each need the next */
    LIMIT_CALL_DEPTH = 50000, /* a call takes 16 bytes of the stack in native code */
    LIMIT_PLANTUML_DEPTH = 100,
    LIMIT_SCRIPT_DEPTH = 16, /* a script that runs itself ends here */

    /* Sizes. A few lines can ask for any of these, by multiplying or by doubling. */
    LIMIT_SOURCE_BYTES = 1000000000, /* a span has 32 bits */
    LIMIT_ARCHIVE_GIGABYTES = 4,
    LIMIT_BASES = 5000,
    LIMIT_STATES = 100000,
    LIMIT_COMPONENTS = 5000000,     /* each is an instance, of some kilobytes */
    LIMIT_ELEMENTS = 1000000,       /* of an array of components: each has several */
    LIMIT_SCALARS = 50000000,       /* each has a slot, and most a row to be matched */
    LIMIT_ITEMS = 2147483647,       /* of an array that is only a rule: the greatest Integer */
    LIMIT_LOOP_COPIES = 10000000,   /* each is translated on its own */
    LIMIT_REWIRINGS = 100000,       /* each is an edge of the model, with a switch */
    LIMIT_ARRAY_GIGABYTES = 2,      /* an error, before a runaway function has the whole computer */
    LIMIT_STRING_BYTES = 10000000,  /* every string is kept until the run ends */
    LIMIT_PRINTED_ITEMS = 10000000, /* each becomes text */

    /* Work that may never end. */
    LIMIT_DIFFERENTIATIONS = 32, /* terms that cancel can fool the structure into going on */
    LIMIT_TRANSLATION_TURNS = 100000000, /* about a second, for what is needed before the run */
    LIMIT_EVALUATION_TURNS = 1000000000, /* some seconds, of which a run has thousands to make */
    LIMIT_EVENT_PASSES = 10000,
    LIMIT_TRANSITIONS = 100000,

    /* Work that ends, but so late that a number must be wrong. */
    LIMIT_RESPONSE_ROWS = 10000000, /* these are held in memory */
    LIMIT_ROWS = 1000000000,        /* tens of gigabytes */
    LIMIT_RUNS = 1000000000         /* days, even of the smallest model */
};

/* Likewise: a year in steps of 10 ms is within it. Too large for an enumeration. */
#define LIMIT_STEPS 1e10

#endif
