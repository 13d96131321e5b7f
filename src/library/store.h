/* store.h: the data structures and functions that the files of library/ share. */
#ifndef MINIMO_LIBRARY_STORE_H
#define MINIMO_LIBRARY_STORE_H

#include "base/files.h"
#include "library/library.h"

typedef struct ConversionRule ConversionRule;

/* One item of a `uses` annotation. */
typedef struct {
    Name library;
    const char *version;
    Span span;
} UsedLibrary;

typedef VEC(UsedLibrary) UsedLibraryList;

/* The rules of one `from` in a `conversion` annotation. They are in a file, or in the annotation.
 */
typedef struct {
    const char *uri; /* of the file, or NULL */
    AstExprList calls;
    const AstArgument *from;
} ConversionScript;

typedef VEC(ConversionScript) ConversionScriptList;

/* The conversion scripts that apply to a top-level class and to everything in it. */
typedef struct {
    ConversionScriptList scripts; /* usually there are none */
    const char *note;
} ConversionPlan;

/* A class that is stored in a file or a folder of its own. The members are filled in as the class
 * is read, parsed and converted. */
typedef struct {
    Name name;
    const char *file;            /* for a package's folder, its package.mo */
    const char *directory;       /* NULL for a single file */
    const char *version;         /* what follows the name in that of the file or folder, or NULL */
    bool is_chosen;              /* It takes precedence over others of its name on the path. */
    const Source *source;        /* set once the file is read */
    StoredClass stored;          /* set once it is parsed: the class as written */
    const AstElement *converted; /* set by library_find: the class after conversion */
    Diagnostic first_error;      /* the first error in the file; its text is NULL if none */
    UsedLibraryList uses;
    const ConversionPlan *plan; /* only for a top-level class; made on demand */
} FolderEntry;

typedef VEC(FolderEntry) FolderEntryList;

struct PackageFolder {
    PackageFolder *parent; /* NULL for the top level */
    Name name;
    const char *package; /* its full name; "" for the top level */
    PathList directories;
    uint32_t scanned; /* how many of the directories have been listed */
    VEC(FolderEntry *) entries;
    Map by_name;
};

/* A class that library_find has returned. */
typedef struct {
    PackageFolder *folder;
    FolderEntry *entry;
} FoundClass;

/* The note that tells the user that classes were converted. */
typedef struct {
    const char *text; /* NULL while nothing is converted */
    Span span;
    /* The class uses a name that only the old version has. If this is false, the class may just as
     * well be a wrong one for the new version. */
    bool is_certain;
} ConversionNote;

/* A file beside the opened one, and an unknown class that it defines. */
typedef struct {
    Name name;
    const char *path;
} Neighbour;

struct Library {
    Parser parser;
    PackageFolder top;
    Bundle *bundle; /* or NULL */
    SourceList sources;
    SourceList unsaved;
    VEC(FoundClass) found;

    VEC(Diagnostic)
    syntax_errors; /* the first of each file that has been opened in spite of them */

    const char *own_folder; /* of the opened file, unless that is within a package; or NULL */
    NameList unknown;
    uint32_t unknown_searched; /* how many of them have been looked for in own_folder */
    VEC(Neighbour) neighbours;

    /* The version of MSL in the first class that is looked up and names one, or NULL. */
    const char *standard_version;

    /* A class that names no version of one of these libraries is assumed to be written for an old
     * one. */
    NameList assumed_old;
    VEC(const ConversionRule *) rules;
    Map rules_by_scripts;
    uint32_t changes;
    ConversionNote note;
};

/* The text of ModelicaServices.mo. */
extern const char library_services[];

/* library.c */

/* This is library_read into the parser's arena. If that fails, it reports why. */
const Source *library_read_needed(Library *library, const char *path);

/* This works like library_entry but reports no errors. It is for a class that the model may never
 * need. */
FolderEntry *library_entry_quietly(Library *library, PackageFolder *folder, Name name);

/* Returns the first error after the mark. Its text is NULL if there is none. */
Diagnostic first_error_since(const Diags *diags, DiagMark mark);

/* open.c */

/* Parses a file of the user's own, and adds it to the sources. Returns NULL after errors. */
const AstFile *library_parse_own(Library *library, const Source *source);

/* Adds one class of that file to a package. */
void library_put_class(Library *library, PackageFolder *folder, const AstFile *file,
                       uint32_t index);

/* version_order.c */

/* Returns a negative number if `a` is the earlier version, a positive one if `b` is, and else 0. */
int version_compare(const char *a, const char *b);

/* Returns whether they are equal, or differ only in that one or both are pre-releases. */
bool versions_have_same_numbers(const char *a, const char *b);

/* versions.c */

/* Returns the `version` annotation of a class, or NULL. */
const char *declared_version(const Parser *parser, const AstElement *class);

/* Reads the `uses` annotation of a class, and selects for each library the version on the path
 * that fits best. */
UsedLibraryList apply_uses_annotation(Library *library, const AstElement *class);

/* Returns the entry's class, converted if it was written for older versions of the libraries. */
const AstElement *converted_class(Library *library, PackageFolder *folder, FolderEntry *entry);

/* search_path.c */

/* Returns the folder in which `minimo install` puts libraries, or NULL if the user has no home. */
const char *installed_folder(Arena *arena);

/* folder.c */

/* Returns the names in a directory, except the hidden ones. They are sorted, with version numbers
 * in numerical order. */
PathList directory_names(Arena *arena, const char *directory);

/* Returns whether the path is a folder and not a link to one. Following a link could lead to a
 * cycle. */
bool is_plain_folder(const char *path);

bool is_modelica_file(const char *path);

/* Returns the path of the package.mo in a directory, or NULL if there is none. */
const char *package_file(Arena *arena, const char *directory);

/* Creates a subpackage of `parent`. If `directory` is NULL, it has only the members that folder_put
 * adds. */
PackageFolder *folder_new(Arena *arena, PackageFolder *parent, Name name, const char *directory);

/* Returns the entry without loading it, or NULL if the folder has none of that name. */
FolderEntry *folder_entry(const Parser *parser, PackageFolder *folder, Name name);

/* Returns every copy of a library on the path, in the order in which they are preferred. */
FolderEntryList folder_versions(const Parser *parser, const PackageFolder *top, Name name);

/* Adds an entry, which replaces any entry of the same name. */
FolderEntry *folder_put(Arena *arena, PackageFolder *folder, FolderEntry entry);

NameList folder_names(const Parser *parser, PackageFolder *folder);

#endif
