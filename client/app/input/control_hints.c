#include "client/app/input/control_hints.h"

#include "base/text.h"

/* One row of hints: a single control, or two that differ only in direction. */
typedef struct HintRowDef {
    const char *label;
    Control first, last;
    const char *by_touch;
    const char *by_mouse;
    const char *by_pad; /* NULL to name the bound buttons */
} HintRowDef;

static void add_alternative(HintRow *row, const char *alternative)
{
    if (alternative[0] != '\0' && row->alternative_count < MAX_HINT_ALTERNATIVES) {
        text_copy(row->alternatives[row->alternative_count++], sizeof row->alternatives[0],
                  alternative);
    }
}

static void add_slot(HintRow *row, const Controls *controls, const HintRowDef *def,
                     BindingSlot slot)
{
    char alternative[sizeof row->alternatives[0]] = "";
    for (Control control = def->first; control <= def->last; control++) {
        InputName name = binding_label(slot, controls->bindings->codes[control][slot]);
        text_append(alternative, sizeof alternative, "%s  ", name.text);
    }
    if (controls_slots(controls) >> slot & 1) {
        add_alternative(row, slot == SLOT_PAD && def->by_pad != NULL ? def->by_pad
                                                                     : text_trim(alternative, " "));
    }
}

static HintRow row_for(const Controls *controls, HintRowDef def)
{
    HintRow row = {def.label};
    if (controls->device == DEVICE_TOUCH) {
        add_alternative(&row, def.by_touch);
        return row;
    }
    bool is_alone = controls->device_set == DEVICES_ALL;
    if (controls->device == DEVICE_PAD || !is_alone) {
        add_slot(&row, controls, &def, SLOT_PAD);
    }
    /* Space is the key that people try first. */
    bool prefers_spare = is_alone && def.first == CONTROL_PLUNGER;
    add_slot(&row, controls, &def, prefers_spare ? SLOT_SPARE : SLOT_SECOND);
    add_slot(&row, controls, &def, prefers_spare ? SLOT_SECOND : SLOT_FIRST);
    if (controls->device_set != DEVICES_SECOND_PLAYER) {
        add_alternative(&row, def.by_mouse);
    }
    return row;
}

ControlHints control_hints_for(const Controls *controls, const Camera *camera, const Table *table,
                               uint32_t seat, bool can_nudge)
{
    if (table_find(&table->spec, ELEMENT_PADDLE, seat) != NULL) {
        Control first = camera->is_sideways ? CONTROL_UP : CONTROL_LEFT;
        return (ControlHints){{row_for(controls, (HintRowDef){"Move", first, first + 1,
                                                              controls->device_set == DEVICES_ALL
                                                                  ? "Drag anywhere"
                                                                  : "Drag on your half",
                                                              "Mouse", "Stick"})},
                              1};
    }
    return (ControlHints){
        {row_for(controls, (HintRowDef){"Flippers", CONTROL_LEFT_FLIPPER, CONTROL_RIGHT_FLIPPER,
                                        "Touch left or right", "Mouse buttons"}),
         row_for(controls, (HintRowDef){"Plunger", CONTROL_PLUNGER, CONTROL_PLUNGER,
                                        "Pull down, let go", "Click"}),
         row_for(controls,
                 (HintRowDef){"Nudge", CONTROL_NUDGE, CONTROL_NUDGE, "Flick up", "Middle click"})},
        can_nudge ? 3 : 2};
}
