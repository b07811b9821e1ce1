/* Stands in for the page's JavaScript, so that the browser's real transport runs in a simulation.
 */
#pragma once

#include "tests/sim/sim_pipe.h"

enum { SIM_PAGE_PEERS = 16 }; /* that a page's link needs */

typedef struct SimPage SimPage;

/* The link is borrowed. */
SimPage *sim_page_create(NetTransport *link, NetAddress server, PipeKind kind);

/* NULL is allowed. Destroy its browser transport first. */
void sim_page_free(SimPage *page);

/* Call it just before each update of the page's client, whose transport then dials through it. */
void sim_page_update(SimPage *page, int64_t now_us);

/* Ends every pipe at once, as a browser does that notices a change of network. */
void sim_page_reset(SimPage *page);
