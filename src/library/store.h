/* store.h: what the files of library/ share. */
#ifndef MINIMO_LIBRARY_STORE_H
#define MINIMO_LIBRARY_STORE_H

#include "base/files.h"
#include "library/library.h"

typedef struct Rule Rule;

/* One item of a `uses` annotation. */
typedef struct {
    Name library;
    const char *version;
    Span span;
} Use;

typedef VEC(Use) UseList;

/* How a top-level class, and all that is in it, is converted. */
typedef struct {
    PathList scripts; /* URIs; mostly there are none */
    const char *note;
} ConversionPlan;

typedef struct {
    Name name;
    const char *file;          /* for a package's folder, its package.mo */
    const char *directory;     /* NULL for a single file */
    bool is_chosen;            /* above all others of its name on the path */
    const Source *source;      /* once it is read */
    StoredClass stored;        /* once it is parsed: as it is written */
    const AstElement *current; /* once it is found: as it is converted */
    Diagnostic fault;          /* the first error in it, where the text is not NULL */
    UseList uses;
    const ConversionPlan *plan; /* at the top level, once it is needed */
} Entry;

struct Folder {
    Folder *parent; /* NULL for the top level */
    Name name;
    const char *package; /* its full name; "" for the top level */
    PathList directories;
    uint32_t scanned; /* so many of the directories */
    VEC(Entry *) entries;
    Map by_name;
};

typedef struct {
    Folder *folder;
    Entry *entry;
} Found;

typedef struct {
    const char *text; /* NULL while nothing is converted */
    Span span;
    bool is_evident; /* else the class might as well be a faulty one for the new version */
} ConversionNote;

struct Library {
    Parser parser;
    Folder top;
    SourceList sources;
    VEC(Found) found;

    NameList suspected; /* libraries that a class is converted for unless it names their version */
    VEC(const Rule *) rules;
    Map rules_by_scripts;
    uint32_t changes;
    ConversionNote note;
};

/* The text of ModelicaServices.mo. */
extern const char library_services[];

/* library.c */

/* Parses its file if need be, and converts nothing. NULL where there is none, or it has errors. */
Entry *library_entry(Library *library, Folder *folder, Name name);

/* The same with no errors reported, for a class that the model may never need. */
Entry *library_entry_if_sound(Library *library, Folder *folder, Name name);

/* Where `minimo install` puts libraries; NULL for a user without a home. */
const char *installed_folder(Arena *arena);

/* versions.c */

/* Or NULL. */
const char *declared_version(const Parser *parser, const AstElement *class);

/* Picks the versions that the class's annotation names, among those on the path. */
UseList heed_uses(Library *library, const AstElement *class);

/* The entry's class, converted where it was written for older libraries. */
const AstElement *up_to_date(Library *library, Folder *folder, Entry *entry);

/* misplaced.c */

/* Or NULL. */
const char *first_package_in(Arena *arena, const char *directory);

/* folder.c */

/* Every name in a directory but the hidden ones, sorted, with versions in their natural order. */
PathList directory_names(Arena *arena, const char *directory);

/* Not a link to one, which may lead back to where it lies. */
bool is_plain_folder(const char *path);

bool is_modelica_file(const char *path);

/* The package.mo in a directory, or NULL. */
const char *package_file(Arena *arena, const char *directory);

/* `directory` may be NULL, for a package that has only the members which are put into it. */
Folder *folder_new(Arena *arena, Folder *parent, Name name, const char *directory);

/* NULL where the folder has nothing of that name. */
Entry *folder_entry(const Parser *parser, Folder *folder, Name name);

/* Makes a library's name mean this version, if that is on the path and none has been loaded. */
void folder_prefer_version(const Parser *parser, Folder *top, Name name, const char *version);

/* Adds an entry, in place of any that has its name. */
Entry *folder_put(Arena *arena, Folder *folder, Entry entry);

NameList folder_names(const Parser *parser, Folder *folder);

#endif
