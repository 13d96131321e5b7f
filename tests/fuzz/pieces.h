/* pieces.h: the parts of a model's text that can stand in for one another. They are found from the
 * tokens alone, and now and then wrongly. */
#ifndef MINIMO_TESTS_PIECES_H
#define MINIMO_TESTS_PIECES_H

#include "base/source.h"
#include "base/vec.h"

/* The second column is the letter that stands for such a piece in a form, after a `$`. */
#define PIECE_TABLE(X)                                              \
    X(NAME, 'n')     /* of a component, where it is used */         \
    X(DECLARED, 'v') /* and where it is declared */                 \
    X(DEFINED, 'k')  /* the name of a class, where it is defined */ \
    X(TYPE, 't')     /* and where it is used */                     \
    X(FUNCTION, 'f')                                                \
    X(NUMBER, 'i')                                                  \
    X(OPERATOR, 'o')                                                \
    X(PREFIX, 'p')                                                  \
    X(RESTRICTION, 'r')                                             \
    X(OPERAND, 'e')                                                 \
    X(SUBSCRIPT, 'x') /* or a dimension */                          \
    X(ARGUMENT, 'a')  /* of a call */                               \
    X(MODIFIER, 'm')  /* an argument of a modification */           \
    X(ELEMENT, 'd')   /* like the next three, with its semicolon */ \
    X(EQUATION, 'q')                                                \
    X(STATEMENT, 's')                                               \
    X(CLASS, 'c') /* at the top of the file */

#define PIECE_AS_ENUM(name, letter) PIECE_##name,
typedef enum {
    PIECE_TABLE(PIECE_AS_ENUM) PIECE_KINDS
} PieceKind;

typedef VEC(Span) SpanList;

typedef struct {
    SpanList of[PIECE_KINDS];
} Pieces;

Pieces pieces_find(Arena *arena, const Source *source);

/* What may take the place of a piece, up to a NULL. In a form, `@` is the piece itself and `$e` is
 * any operand. The first form has neither. */
const char *const *piece_forms(PieceKind kind);

#endif
