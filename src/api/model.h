/* model.h: what an mm_model holds, and the translation that makes one. */
#ifndef MINIMO_API_MODEL_H
#define MINIMO_API_MODEL_H

#include "api/call.h"
#include "api/editor.h"
#include "api/tools.h"
#include "flatten/flatten.h"
#include "runtime/runtime.h"

typedef struct VariableIndex VariableIndex;

struct mm_model {
    Arena *arena; /* a root, which holds this struct too */
    Executable executable;
    VariableIndex *variables; /* see variables.h */
    SourceList sources;
    const char *const *modifiers; /* the list ends with NULL */
    double seconds[TOOL_STAGE_COUNT];
};

static inline const Ir *model_ir(const mm_model *model)
{
    return model->executable.model->ir;
}

/* Tells whether any variable has the flag. */
bool flat_has_variable(const Model *flat, unsigned flag);

/* Lists the elements of derivatives that the model mentions but that no run ever computes. */
SlotList executable_undefined_slots(const Executable *executable);

typedef struct Translation {
    Call call;
    mm_model_options options;
    Bundle *bundle; /* only for an FMU: open when it is exported, and sealed within it */
    Library *library;
    bool is_loaded; /* `library` and `request` have been set, so the first phase does nothing */
    FlattenRequest request;
    const char *const *modifiers; /* those of the options, and of a resumed run */
    Model *flat;
    mm_model *model; /* it is filled in as far as the phases have come */

    /* Unless it is NULL, this may change the flat model before that is sorted. It returns false
     * after errors. */
    bool (*amend)(struct Translation *self, Model *flat);
} Translation;

Translation translation_start(const mm_model_options *options);

/* Runs all phases as a call of its own. On failure, its `model` is NULL and nothing is left. */
mm_status translation_finish(Translation *translation);

/* The next four may be called only within call_make, and return false after errors. */

/* Runs the phases up to the one that makes the stage `last`. */
bool translate(Translation *translation, ToolStage last);

/* This is the first phase. It sets `library` and `request`. */
bool load(Translation *translation);

/* This is the part of that phase that needs no source. It sets `library`. */
bool load_path(Translation *translation);

/* Makes an attempt on the loaded classes, and another whenever a failure's cause can be removed. */
bool attempt_until_done(Translation *translation, bool (*attempt)(Translation *));

/* The work of tool_check, whose Call is that of a Translation. */
void translate_to_check(Call *call);

/* Starts a translation in the arena, with the library path and the unsaved texts of an editor. */
void editor_load_path(Arena *arena, const EditorRequest *request, Translation *translation);

#endif
