/* The value of --link, which asks for a simulated bad connection. */
#pragma once

#include "base/text.h"

#include <carom/net.h>

/* "rtt=MS,jitter=MS,loss=PERCENT,duplicate=PERCENT", in any order, each optional. */
bool link_option_parse(const char *text, NetConditions *conditions, Error *error);
