/* A message that stays for a moment, over whatever screen is open. */
#pragma once

#include "client/app/ui/ui.h"

typedef struct Toast {
    Error message;
    Color color;
    int64_t until_us;
} Toast;

void toast_show_info(Toast *toast, const char *text);
void toast_show_error(Toast *toast, const Error *error);

void toast_draw(const Toast *toast, Ui *ui);
