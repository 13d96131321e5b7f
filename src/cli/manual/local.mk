# The program that writes them runs here, whatever machine minimo is built for.
WRITER = src/cli/manual/write.c src/cli/manual/man.c src/cli/manual/bash.c \
	src/cli/manual/zsh.c src/cli/tables.c
src/cli/manual/write: $(WRITER) src/cli/manual/manual.h src/cli/request.h src/cli/options.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(CC_FOR_BUILD) -std=c11 $(WARNINGS) $(DEFS) $(AM_CPPFLAGS) \
	    -DMINIMO_TABLES_ALONE $(filter %.c,$^) -o $@

MANUALS = src/cli/manual/minimo.1 src/cli/manual/minimo src/cli/manual/_minimo
$(MANUALS): %: %.in src/cli/manual/write
	$(AM_V_GEN)src/cli/manual/write $(@F) < $< > $@

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
nodist_man1_MANS = src/cli/manual/minimo.1
bashcompletion_DATA = src/cli/manual/minimo
zshcompletion_DATA = src/cli/manual/_minimo
CLEANFILES += src/cli/manual/write $(MANUALS)

