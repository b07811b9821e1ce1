#include "client/app/input/control_hints.h"

#include "base/text.h"
#include "game/mode.h"

/* One or two actions, which differ only in their direction. */
typedef struct Topic {
    const char *what;
    Action first, last;
    const char *by_mouse;
    const char *by_pad; /* NULL for its bindings */
} Topic;

static void add_way(LegendRow *row, const char *way)
{
    if (way[0] != '\0' && row->way_count < MAX_LEGEND_WAYS) {
        text_copy(row->ways[row->way_count++], sizeof row->ways[0], way);
    }
}

static void add_slot(LegendRow *row, const Controls *controls, const Topic *topic, Slot slot)
{
    char way[sizeof row->ways[0]] = "";
    for (Action action = topic->first; action <= topic->last; action++) {
        InputName name = binding_label(slot, controls->bindings->codes[action][slot]);
        text_append(way, sizeof way, "%s  ", name.text);
    }
    if (controls_slots(controls) >> slot & 1) {
        add_way(row,
                slot == SLOT_PAD && topic->by_pad != NULL ? topic->by_pad : text_trim(way, " "));
    }
}

static LegendRow row_for(const Controls *controls, Topic topic)
{
    LegendRow row = {topic.what};
    bool is_alone = controls->share == SHARE_ALL;
    if (controls->device == DEVICE_PAD || !is_alone) {
        add_slot(&row, controls, &topic, SLOT_PAD);
    }
    /* Space is the key that people try first. */
    bool prefers_spare = is_alone && topic.first == ACTION_PLUNGER;
    add_slot(&row, controls, &topic, prefers_spare ? SLOT_SPARE : SLOT_SECOND);
    add_slot(&row, controls, &topic, prefers_spare ? SLOT_SECOND : SLOT_FIRST);
    if (controls->share != SHARE_SECOND) {
        add_way(&row, topic.by_mouse);
    }
    return row;
}

Legend control_hints_for(const Controls *controls, const Table *table, uint32_t seat,
                         bool can_nudge)
{
    if (table_find(&table->spec, ELEMENT_PADDLE, seat) != NULL) {
        Action first = table->spec.mode->is_sideways ? ACTION_UP : ACTION_LEFT;
        return (Legend){{row_for(controls, (Topic){"Move", first, first + 1, "Mouse", "Stick"})},
                        1};
    }
    return (Legend){
        {row_for(controls,
                 (Topic){"Flippers", ACTION_LEFT_FLIPPER, ACTION_RIGHT_FLIPPER, "Mouse buttons"}),
         row_for(controls, (Topic){"Plunger", ACTION_PLUNGER, ACTION_PLUNGER, "Click"}),
         row_for(controls, (Topic){"Nudge", ACTION_NUDGE, ACTION_NUDGE, "Middle click"})},
        can_nudge ? 3 : 2};
}
