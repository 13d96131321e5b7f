/* The rows of the latest run, which a session keeps as columns. */
#include "api/run.h"
#include "api/session.h"
#include "session/session.h"

ToolColumn tool_result_column(const mm_session *session, size_t index)
{
    const ResultColumn *column = result_time_or_column(&session->result, index);
    if (!column)
        return (ToolColumn){0};
    return (ToolColumn){column->name, column->unit, column->values.items, column->values.count};
}

typedef struct {
    Call call;
    Session *session;
    const mm_run *run;
    const mm_row *row;
} RowCall;

static void begin_result(Session *session, const mm_run *run)
{
    Arena *arena = session->result_arena;
    session->result = result_start(text_copy(arena, mm_model_name(run->model)));
    for (uint32_t i = 0; i < run->columns.slots.count; i++) {
        const char *unit = run_signal(arena, run, run->columns.slots.items[i]).unit;
        VEC_PUSH(arena, session->result.columns,
                 (ResultColumn){.name = text_format(arena, "%s", mm_run_column_name(run, i)),
                                .unit = unit ? text_format(arena, "%s", unit) : NULL});
    }
}

static void take_row(Call *call)
{
    const RowCall *task = (RowCall *)call;
    Session *session = task->session;
    const mm_row *row = task->row;
    if (result_row_count(&session->result) == 0)
        begin_result(session, task->run);
    result_add_row(&session->result, session->result_arena, row->time, row->values, row->absent);
}

void tool_result_forget(mm_session *session)
{
    arena_reset(session->result_arena);
    session->result = (Result){0};
}

bool tool_result_take(mm_session *session, const mm_run *run, const mm_row *row, bool is_first)
{
    if (is_first)
        tool_result_forget(session);
    Arena *arena = session->call_arena;
    RowCall task = {{.arena = arena, .diags.arena = arena}, session, run, row};
    if (call_make(&task.call, take_row) == MM_OK)
        return true;
    tool_result_forget(session);
    return false;
}
