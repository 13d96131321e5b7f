/* The findings as JSON, and as a MAT file. */
#include "cli/linear/findings.h"
#include "results/mat_writer.h"

#include <math.h>

static void add_string(Text *json, const char *string)
{
    text_add(json, "\"");
    for (const char *at = string; *at;) {
        size_t length = utf8_printable(at);
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
            text_addf(json, "\\u%04x", (unsigned)*at);
        else if (length)
            text_add_bytes(json, at, length);
        else
            text_add(json, UTF8_REPLACEMENT);
        at += length ? length : 1;
    }
    text_add(json, "\"");
}

static void add_number(Text *json, const char *before, double number)
{
    text_add(json, before);
    if (isfinite(number))
        text_add_number(json, number + 0.0);
    else
        text_add(json, "null");
}

static void add_numbers(Text *json, const char *before, const double *numbers, size_t count)
{
    text_addf(json, "%s[", before);
    for (size_t i = 0; i < count; i++)
        add_number(json, i ? ", " : "", numbers[i]);
    text_add(json, "]");
}

static void add_quantities(Text *json, const char *names, const char *values, Quantities list)
{
    text_addf(json, ",\n  \"%s\": [", names);
    for (uint32_t i = 0; i < list.count; i++) {
        text_add(json, i ? ", " : "");
        add_string(json, list.items[i].name);
    }
    text_addf(json, "],\n  \"%s\": [", values);
    for (uint32_t i = 0; i < list.count; i++)
        add_number(json, i ? ", " : "", list.items[i].value);
    text_add(json, "]");
}

static void add_matrix(Text *json, const char *key, Block block)
{
    text_addf(json, ",\n  \"%s\": [", key);
    for (size_t i = 0; i < block.rows; i++) {
        text_add(json, i ? ",\n    [" : "\n    [");
        for (size_t j = 0; j < block.columns; j++)
            add_number(json, j ? ", " : "", *entry(block, i, j));
        text_add(json, "]");
    }
    text_add(json, "]");
}

static void add_roots(Text *json, const char *before, Roots roots)
{
    text_addf(json, "%s[", before);
    VEC_EACH (root, roots) {
        text_add(json, root == roots.items ? "\n      " : ",\n      ");
        add_number(json, "{\"re\": ", creal(*root));
        add_number(json, ", \"im\": ", cimag(*root));
        add_number(json, ", \"frequency\": ", cabs(*root));
        add_number(json, ", \"damping\": ", damping_of(*root));
        text_add(json, "}");
    }
    text_add(json, "]");
}

static void add_channel(Text *json, const Channel *channel)
{
    const Transfer *transfer = &channel->transfer;
    Numbers numerator = polynomial_of(json->arena, transfer->zeros, transfer_gain(transfer));
    Numbers denominator = polynomial_of(json->arena, transfer->poles, 1);
    text_add(json, "\n    {\"from\": ");
    add_string(json, channel->from);
    text_add(json, ", \"to\": ");
    add_string(json, channel->to);
    add_number(json, ", \"gain\": ", transfer_gain(transfer));
    add_numbers(json, ",\n     \"numerator\": ", numerator.items, numerator.count);
    add_numbers(json, ",\n     \"denominator\": ", denominator.items, denominator.count);
    add_roots(json, ",\n     \"zeros\": ", transfer->zeros);
    add_roots(json, ",\n     \"poles\": ", transfer->poles);
    text_add(json, "}");
}

static void add_margins(Text *json, const char *key, const char *unit, MarginList margins)
{
    text_addf(json, ",\n  \"%s\": [", key);
    VEC_EACH (margin, margins) {
        text_addf(json, "%s{\"%s\": ", margin == margins.items ? "" : ", ", unit);
        add_number(json, "", margin->value);
        add_number(json, ", \"frequency\": ", margin->frequency);
        text_add(json, "}");
    }
    text_add(json, "]");
}

void findings_write_json(const Findings *findings, Stream *output)
{
    const Linearization *model = &findings->model;
    Text json = {.arena = findings->arena};
    text_add(&json, "{\n  \"model\": ");
    add_string(&json, model->name);
    add_number(&json, ",\n  \"time\": ", model->time);
    add_quantities(&json, "states", "x0", model->states);
    add_quantities(&json, "inputs", "u0", model->inputs);
    add_quantities(&json, "outputs", "y0", model->outputs);
    add_matrix(&json, "A", findings->system.a);
    add_matrix(&json, "B", findings->system.b);
    add_matrix(&json, "C", findings->system.c);
    add_matrix(&json, "D", findings->system.d);
    add_roots(&json, ",\n  \"eigenvalues\": ", findings->eigenvalues);
    text_add(&json, ",\n  \"transfer_functions\": [");
    VEC_EACH (channel, findings->channels) {
        text_add(&json, channel == findings->channels.items ? "" : ",");
        add_channel(&json, channel);
    }
    text_add(&json, "]");
    if (findings->loop) {
        add_margins(&json, "gain_margins", "decibels", findings->margins.gain);
        add_margins(&json, "phase_margins", "degrees", findings->margins.phase);
        text_addf(&json, ",\n  \"closed_loop_stable\": %s", findings->is_stable ? "true" : "false");
    }
    text_add(&json, "\n}\n");
    stream_write(output, json.bytes, json.length);
}

static void write_block(Stream *output, const char *name, Block block)
{
    mat_write_header(output, name, MAT_DOUBLES, block.rows, block.columns);
    for (size_t j = 0; j < block.columns; j++)
        for (size_t i = 0; i < block.rows; i++)
            mat_write_double(output, *entry(block, i, j));
}

static void write_quantities(Arena *arena, Stream *output, const char *names, const char *values,
                             Quantities list)
{
    MatStrings strings = {0};
    mat_write_header(output, values, MAT_DOUBLES, list.count, 1);
    VEC_EACH (quantity, list) {
        mat_write_double(output, quantity->value);
        VEC_PUSH(arena, strings, quantity->name);
    }
    mat_write_text_rows(output, names, strings);
}

static void write_margins(Stream *output, const char *name, MarginList margins)
{
    mat_write_header(output, name, MAT_DOUBLES, margins.count, 2);
    VEC_EACH (margin, margins)
        mat_write_double(output, margin->value);
    VEC_EACH (margin, margins)
        mat_write_double(output, margin->frequency);
}

void findings_write_mat(const Findings *findings, Stream *output)
{
    write_block(output, "A", findings->system.a);
    write_block(output, "B", findings->system.b);
    write_block(output, "C", findings->system.c);
    write_block(output, "D", findings->system.d);
    write_quantities(findings->arena, output, "states", "x0", findings->model.states);
    write_quantities(findings->arena, output, "inputs", "u0", findings->model.inputs);
    write_quantities(findings->arena, output, "outputs", "y0", findings->model.outputs);
    mat_write_header(output, "eigenvalues", MAT_COMPLEX, findings->eigenvalues.count, 1);
    VEC_EACH (root, findings->eigenvalues)
        mat_write_double(output, creal(*root));
    VEC_EACH (root, findings->eigenvalues)
        mat_write_double(output, cimag(*root));
    if (findings->loop) {
        write_margins(output, "gain_margins", findings->margins.gain);
        write_margins(output, "phase_margins", findings->margins.phase);
    }
}
