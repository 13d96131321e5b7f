/* The classes in a package. */
#include "browse/member.h"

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

static void print_classes(const Browser *browser, Text *text, InstanceList classes)
{
    Sheet sheet = {0};
    VEC_EACH (class, classes)
        VEC_PUSH(browser->arena, sheet, class_row(browser, *class));
    sheet_print(text, sheet);
}

void browse_list(const Browser *browser, Text *text)
{
    const Opened *opened = browser->opened;
    if (!browser->name && !(opened && opened->classes.count == 1)) {
        print_classes(browser, text, opened ? opened_classes(browser) : classes_on_path(browser));
        return;
    }
    Instance *package = tree_choose_class(browser->tree, opened, browser->name);
    if (!package)
        return;
    class_print_heading(browser, text, package);
    print_classes(browser, text, browse_classes(browser, package));
}
