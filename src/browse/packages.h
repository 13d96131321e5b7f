/* packages.h: finds the classes in packages, and tells which of them are experiments. */
#ifndef MINIMO_BROWSE_PACKAGES_H
#define MINIMO_BROWSE_PACKAGES_H

#include "browse/browse.h"

/* If the user has named one class, this sets `package` to it, and returns its public classes.
 * Otherwise it sets NULL, and returns the classes of the opened source, or else those on the
 * library path. */
InstanceList chosen_classes(const Browser *browser, Instance **package);

/* Returns these classes of `package`, which may be NULL, each followed by those in it at any depth.
 */
InstanceList with_nested_classes(const Browser *browser, Instance *package, InstanceList classes);

/* Returns an entry of the class's annotation, or else of that of a base class, or NULL. */
const AstArgument *class_annotation_entry(const Browser *browser, Instance *class, const char *key);

bool class_is_experiment(const Browser *browser, Instance *class);

#endif
