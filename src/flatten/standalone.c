/* Defines the empty function in whose scope standalone text is lowered. */
#include "flatten/standalone.h"

#include "flatten/function/function.h"

bool standalone_context(Flattener *fl, const char *name, const char *imports, Span span,
                        LowerContext *context)
{
    Arena *arena = fl->parser->arena;
    const char *text = text_format(arena, "impure function %s\n%send %s;\n", name, imports, name);
    Name class_name = name_of(fl->parser->names, name);
    library_add_class(fl->library, class_name, source_from_text(arena, "<imports>", text));
    fl->root = tree_find_class(fl->tree, (NameList){&class_name, 1, 1}, span);
    if (!fl->root || !instance_contents(fl->tree, fl->root))
        return false;
    *context = (LowerContext){.fl = fl,
                              .scope = instance_scope(fl->tree, fl->root),
                              .frame = frame_new(fl, fl->root, (ValueList){0}, span),
                              .no_events = true,
                              .in_algorithm = true};
    return true;
}
