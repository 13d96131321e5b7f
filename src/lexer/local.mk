src/lexer/scanner.yy.c: src/lexer/scanner.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $@ $<

libminimo_a_SOURCES += \
	src/lexer/context.c \
	src/lexer/lexer.c \
	src/lexer/skim.c \
	src/lexer/token.c
nodist_libminimo_a_SOURCES += src/lexer/scanner.yy.c
CLEANFILES += src/lexer/scanner.yy.c
