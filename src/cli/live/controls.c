/* Turns key presses into changes of a paused run. */
#include "cli/live/controls.h"

#include "cli/messages.h"
#include "plot/viewport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A terminal does not report that a key is released, so a key counts as held for as many seconds as
 * its next repeat may take. A keyboard waits longer before the first repeat than before the
 * others. */
static const double HELD_AFTER_PRESS = 0.55;
static const double HELD_AFTER_REPEAT = 0.15;

static SteeringKey *find_button(const Controls *controls, const char *name)
{
    VEC_EACH (button, controls->buttons)
        if (strcmp(button->name, name) == 0)
            return button;
    return NULL;
}

static bool can_be_read(const char *key)
{
    static const char *const arrows[] = {"up", "down", "left", "right"};
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (strcmp(key, arrows[i]) == 0)
            return true;
    return key[0] > ' ' && key[0] <= '~' && !key[1] && !strchr("q+-", key[0]);
}

static bool add_buttons(Controls *controls, Arena *arena, const mm_model *model,
                        mm_reporter *reporter)
{
    const char *key;
    for (size_t i = 0; (key = tool_model_key(model, i)); i++) {
        if (!can_be_read(key))
            return complain(reporter,
                            "choose up, down, left, right, or one character but space, q, + and -",
                            "the live view cannot give the model the key \"%s\"", key);
        if (!find_button(controls, key))
            VEC_PUSH(arena, controls->buttons, (SteeringKey){.name = key});
    }
    return tool_check_keys(controls->run) == MM_OK;
}

/* Every signal that the patterns match must be a parameter. */
static bool add_parameters(Controls *controls, Arena *arena, const char *patterns,
                           mm_reporter *reporter)
{
    ToolSignals signals;
    if (tool_find_signals(controls->run, patterns, reporter, &signals) != MM_OK)
        return false;
    VEC_EACH (signal, signals) {
        TunedParameter tuned = {0};
        if (tool_find_parameter(controls->run, signal->name, &tuned.parameter) != MM_OK)
            return false;
        VEC_PUSH(arena, controls->parameters, tuned);
    }
    return true;
}

bool controls_start(Controls *controls, const SimulateOptions *options, const mm_model *model,
                    mm_run *run, mm_reporter *reporter)
{
    *controls = (Controls){.run = run};
    for (size_t i = 0; i < options->tuned.count; i++)
        if (!add_parameters(controls, options->request.arena, options->tuned.items[i], reporter))
            return false;
    return add_buttons(controls, options->request.arena, model, reporter);
}

/* Removes the rounding errors of a sum of steps, so that it gives 0.3 and exactly 0. */
static double round_off(double value, double step)
{
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.12g", value);
    return fabs(value) < 1e-9 * step ? 0 : strtod(text, NULL);
}

/* The step is about a tenth of the parameter's first value, rounded. It then stays the same, so
 * that a gain can reach zero. */
static mm_status change_parameter(Controls *controls, int direction)
{
    TunedParameter *tuned = &controls->parameters.items[controls->chosen];
    const ToolParameter *parameter = &tuned->parameter;
    double old = tool_signal_value(controls->run, parameter->signal.index);
    if (tuned->step == 0)
        tuned->step = old == 0 ? 0.1 : round_step(fabs(old) / 16);
    if (parameter->is_whole)
        tuned->step = ceil(tuned->step);
    double value = round_off(old + direction * tuned->step, tuned->step);
    value = fmin(parameter->max, fmax(parameter->min, value));
    mm_status status =
        value == old ? MM_OK : mm_run_set(controls->run, parameter->signal.name, value);
    return mm_run_is_over(controls->run) ? status : MM_OK;
}

static mm_status tune(Controls *controls, const char *key)
{
    uint32_t count = controls->parameters.count;
    if (strcmp(key, "\t") == 0 || strcmp(key, "right") == 0)
        controls->chosen = (controls->chosen + 1) % count;
    else if (strcmp(key, "left") == 0)
        controls->chosen = (controls->chosen + count - 1) % count;
    else if (strcmp(key, "+") == 0 || strcmp(key, "=") == 0 || strcmp(key, "up") == 0)
        return change_parameter(controls, 1);
    else if (strcmp(key, "-") == 0 || strcmp(key, "down") == 0)
        return change_parameter(controls, -1);
    return MM_OK;
}

mm_status controls_press(Controls *controls, const char *key, double now)
{
    SteeringKey *button = find_button(controls, key);
    if (!button)
        return controls->parameters.count > 0 ? tune(controls, key) : MM_OK;
    bool is_repeat = button->is_down;
    *button =
        (SteeringKey){button->name, true, now + (is_repeat ? HELD_AFTER_REPEAT : HELD_AFTER_PRESS)};
    return is_repeat ? MM_OK : tool_press_key(controls->run, key, true);
}

mm_status controls_release(Controls *controls, double now)
{
    mm_status status = MM_OK;
    VEC_EACH (button, controls->buttons) {
        if (status != MM_OK || !button->is_down || now < button->release)
            continue;
        button->is_down = false;
        status = tool_press_key(controls->run, button->name, false);
    }
    return status;
}
