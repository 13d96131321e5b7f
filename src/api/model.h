/* model.h: a translation, and the model that it leaves. */
#ifndef MINIMO_API_MODEL_H
#define MINIMO_API_MODEL_H

#include "api/call.h"
#include "api/tools.h"
#include "flatten/flatten.h"
#include "runtime/runtime.h"

typedef struct VariableIndex VariableIndex;

struct mm_model {
    Arena *arena; /* a root, which holds this struct too */
    Executable executable;
    VariableIndex *variables; /* see variables.h */
    SourceList sources;
    double seconds[TOOL_STAGE_COUNT];
};

/* Lists the elements of derivatives that the model mentions but that no run ever computes. */
SlotList executable_undefined_slots(const Executable *executable);

typedef struct Translation {
    Call call;
    mm_model_options options;
    Library *library;
    FlattenRequest request;
    mm_model *model;                                      /* filled in as far as the phases got */
    bool (*amend)(struct Translation *self, Model *flat); /* or NULL; false after errors */
} Translation;

Translation translation_start(const mm_model_options *options);

/* Runs the phases up to the one that gives `last`. False after errors. Only within call_make. */
bool translate(Translation *translation, ToolStage last);

/* The first phase: sets `library` and `request`. */
bool load(Translation *translation);

/* The part of it that needs no source: sets `library`. */
bool load_path(Translation *translation);

#endif
