/* Walks through packages. It goes into a package only where that is defined, and not where it is
 * inherited or has another name. So it meets each package once, and the walk always ends. */
#include "browse/packages.h"

#include "parser/parser.h"

InstanceList browse_classes(const Browser *browser, Instance *package)
{
    InstanceList classes = {0};
    NameList names = instance_member_names(browser->tree, package);
    VEC_EACH (name, names) {
        Instance *member = instance_member(browser->tree, package, *name);
        if (member && member->kind == INSTANCE_CLASS && !member->is_protected)
            VEC_PUSH(browser->arena, classes, member);
    }
    return classes;
}

static InstanceList classes_on_path(const Browser *browser)
{
    InstanceList classes = {0};
    NameList names = library_list(browser->library, NULL);
    VEC_EACH (name, names) {
        Instance *class = tree_find_class(browser->tree, (NameList){name, 1, 1}, (Span){0});
        if (class)
            VEC_PUSH(browser->arena, classes, class);
    }
    return classes;
}

static InstanceList opened_classes(const Browser *browser)
{
    InstanceList classes = {0};
    VEC_EACH (element, browser->opened->classes) {
        Instance *class = tree_opened_class(browser->tree, browser->opened, (*element)->definition);
        if (class)
            VEC_PUSH(browser->arena, classes, class);
    }
    return classes;
}

InstanceList chosen_classes(const Browser *browser, Instance **package)
{
    const OpenedSource *opened = browser->opened;
    *package = NULL;
    if (!browser->name && !(opened && opened->classes.count == 1))
        return opened ? opened_classes(browser) : classes_on_path(browser);
    *package = tree_choose_class(browser->tree, opened, browser->name);
    return *package ? browse_classes(browser, *package) : (InstanceList){0};
}

static bool is_package_defined_in(const Browser *browser, const Instance *class, Instance *parent)
{
    const AstClass *definition = class->declaration->definition;
    return definition->restriction == AST_IS_PACKAGE && definition->form != AST_CLASS_SHORT &&
           (!parent || class->scope == instance_scope(browser->tree, parent));
}

static void add_nested(const Browser *browser, Instance *package, InstanceList classes,
                       InstanceList *all)
{
    VEC_EACH (class, classes) {
        VEC_PUSH(browser->arena, *all, *class);
        if (is_package_defined_in(browser, *class, package))
            add_nested(browser, *class, browse_classes(browser, *class), all);
    }
}

InstanceList with_nested_classes(const Browser *browser, Instance *package, InstanceList classes)
{
    InstanceList all = {0};
    add_nested(browser, package, classes, &all);
    return all;
}

static bool is_within_partial_class(const Instance *class)
{
    for (; class && class->declaration; class = class->parent)
        if (class->declaration->definition->prefixes & AST_PREFIX_PARTIAL)
            return true;
    return false;
}

const AstArgument *class_annotation_entry(const Browser *browser, Instance *class, const char *key)
{
    const AstArgument *entry =
        class->declaration
            ? parse_annotation_entry(library_parser(browser->library),
                                     class->declaration->definition->description.annotation, key)
            : NULL;
    InstanceList bases = entry ? (InstanceList){0} : instance_bases(browser->tree, class);
    for (uint32_t i = 0; !entry && i < bases.count; i++)
        entry = class_annotation_entry(browser, bases.items[i], key);
    return entry;
}

/* An error in a base class is reported only when the class is used. */
bool class_is_experiment(const Browser *browser, Instance *class)
{
    const AstClass *definition = class->declaration ? class->declaration->definition : NULL;
    if (!definition || !ast_is_model_like(definition->restriction) ||
        is_within_partial_class(class))
        return false;
    Diags *diags = library_parser(browser->library)->diags;
    DiagMark mark = diag_mark(diags);
    bool is_experiment = class_annotation_entry(browser, class, "experiment");
    if (diag_failed_since(diags, mark))
        diag_rewind(diags, mark);
    return is_experiment;
}

/* A class with a syntax error may have been an experiment. */
static void require_intact(const Browser *browser, InstanceList classes)
{
    AstElementList declarations = {0};
    VEC_EACH (class, classes)
        if ((*class)->declaration)
            VEC_PUSH(browser->arena, declarations, (*class)->declaration);
    parse_require_intact(library_parser(browser->library), declarations);
}

InstanceList browse_experiments(const Browser *browser)
{
    Instance *package;
    InstanceList classes = chosen_classes(browser, &package), experiments = {0};
    classes = with_nested_classes(browser, package, classes);
    require_intact(browser, classes);
    if (package && class_is_experiment(browser, package))
        VEC_PUSH(browser->arena, experiments, package);
    VEC_EACH (class, classes)
        if (class_is_experiment(browser, *class))
            VEC_PUSH(browser->arena, experiments, *class);
    return experiments;
}
