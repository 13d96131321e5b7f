/* library/: finds classes in files and folders (specification, 13.4), and parses each file when a
 * name in it is first wanted. It knows where classes are stored, and nothing of what they mean.
 *
 *   store.h              what these files share
 *   library.c            loading a class: start here
 *   folder.c             what a folder holds, by the names of its files
 *   open.c               the file that the user names, and the package that it is within
 *   versions.c           choosing among versions, and which classes need converting
 *   misplaced.c          where a library that is not found seems to be
 *   conversion/          rewriting a class for a later version of a library
 *   shipped.c            where the standard library of minimo lies
 *   install/             adding libraries for the user
 *   check.c              the syntax of whole folders
 *   ModelicaServices.mo  minimo's own, which comes before any on the path */
#ifndef MINIMO_LIBRARY_LIBRARY_H
#define MINIMO_LIBRARY_LIBRARY_H

#include "base/uri.h"
#include "parser/parser.h"

typedef struct Library Library;
typedef VEC(Name) NameList;
typedef VEC(const Source *) SourceList;

/* A package stored as a folder, whose further members are files and folders. */
typedef struct Folder Folder;

typedef struct {
    const AstElement *element; /* NULL: there is none, or its file has errors, now reported */
    Folder *folder;            /* or NULL */
} StoredClass;

/* Everything is kept in the parser's arena. */
Library *library_new(const Parser *parser);
const Parser *library_parser(const Library *library);

/* Adds a folder of libraries to the end of the search path. */
void library_add_path(Library *library, const char *folder);

/* Likewise those that the user has installed, for minimo or for OpenModelica. */
void library_add_installed(Library *library);

/* Likewise the libraries that come with minimo, if they are found beside the running code. */
void library_add_shipped(Library *library);

/* What a SOURCE on the command line holds: classes that are all members of one package. */
typedef struct {
    NameList package; /* empty at the top level */
    AstElementList classes;
} Opened;

/* Opens a file or a package's folder, whose classes then come before those on the path. A file
 * `within` a package whose folder it lies in brings that package along. False after an error. */
bool library_open(Library *library, const char *path, Opened *opened);
bool library_open_source(Library *library, const Source *source, Opened *opened);

/* A top-level class that comes before all so far of its name, and is parsed when it is wanted. */
void library_add_class(Library *library, Name name, const Source *source);

/* `folder` is NULL for the top level. */
StoredClass library_find(Library *library, Folder *folder, Name name);

/* The names that library_find would look for there, in package.order's order; loads nothing. */
NameList library_list(Library *library, Folder *folder);

/* Where a library that is not on the path seems to be, or else how to get it. */
const char *library_missing_hint(Library *library, Name name);

/* Of all the top-level classes; loads nothing. */
HomeList library_homes(Arena *arena, Library *library);

/* For after a translation that has failed. From now on, a class that names no version of a library
 * is taken to be written for an old one. True if that changes any that has been found, so that it
 * is worth trying again. */
bool library_suspect_age(Library *library);

/* The one note that says that classes were converted, if any were. */
void library_note_conversion(Library *library);

/* Puts the libraries of an archive, a folder, a .mo file or a git repository into the user's data
 * folder. Returns a line for each. What is left over is removed with the arena. */
const char *library_install(Arena *arena, const char *source, Diags *diags);

/* The files read so far. */
SourceList library_sources(const Library *library);

/* Parses a file, or every .mo file below a folder, keeping none. Returns how many there were. */
uint32_t library_check_syntax(Arena *arena, const char *path, Diags *diags);

#endif
