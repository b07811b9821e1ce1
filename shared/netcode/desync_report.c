#include "netcode/desync_report.h"

#include "base/scalar.h"
#include "proto/common/failure.h"

#include <stdarg.h>
#include <stdio.h>

void net_desync_add(NetDesync *desync, const char *name, double actual, double correct)
{
    if (desync->difference_count < NET_MAX_DIFFERENCES) {
        NetDifference *difference = &desync->differences[desync->difference_count];
        *difference = (NetDifference){.actual = actual, .correct = correct};
        string_copy(difference->name, sizeof difference->name, name);
    }
    desync->difference_count++;
}

static void add_bytes(NetDesync *report, Bytes actual, Bytes correct, size_t shared_size)
{
    for (size_t i = report->offset; i < shared_size; i++) {
        if (actual.data[i] != correct.data[i]) {
            char name[32] = "";
            if (report->difference_count < NET_MAX_DIFFERENCES) {
                snprintf(name, sizeof name, "byte %zu", i);
            }
            net_desync_add(report, name, actual.data[i], correct.data[i]);
        }
    }
    if (actual.size != correct.size) {
        net_desync_add(report, "size", (double)actual.size, (double)correct.size);
    }
}

void desync_report_compare(NetDesync *report, const Simulation *simulation, ComparedState actual,
                           ComparedState correct)
{
    size_t shared_size = (size_t)min_int((int64_t)actual.saved.size, (int64_t)correct.saved.size);
    report->is_compared = true;
    report->offset = 0;
    while (report->offset < shared_size &&
           actual.saved.data[report->offset] == correct.saved.data[report->offset]) {
        report->offset++;
    }
    if (simulation->game->def.compare != NULL) {
        simulation->game->def.compare(actual.state, correct.state, report);
    }
    /* Padding, or a field that the game's comparison overlooks, shows only as bytes. */
    if (report->difference_count == 0) {
        add_bytes(report, actual.saved, correct.saved, shared_size);
    }
}

__attribute__((format(printf, 3, 4))) static void append(char *out, size_t size, const char *format,
                                                         ...)
{
    size_t length = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out + length, size - length, format, arguments);
    va_end(arguments);
}

void net_desync_text(const NetDesync *desync, char *out, size_t size)
{
    if (size == 0) {
        return;
    }
    snprintf(out, size, "desync at tick %u: hash %08x here, %08x on the server\n", desync->tick,
             desync->actual_hash, desync->correct_hash);
    for (uint32_t i = 0; i < desync->difference_count && i < NET_MAX_DIFFERENCES; i++) {
        const NetDifference *difference = &desync->differences[i];
        append(out, size, "%s: %.10g here, %.10g on the server\n", difference->name,
               difference->actual, difference->correct);
    }
    if (desync->difference_count > NET_MAX_DIFFERENCES) {
        append(out, size, "and %u more fields\n", desync->difference_count - NET_MAX_DIFFERENCES);
    }
    if (!desync->is_compared) {
        append(out, size, "the repair is from a later tick, so no fields were compared\n");
    }
}
