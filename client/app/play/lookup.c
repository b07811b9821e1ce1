#include "client/app/play/lookup.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdatomic.h>

struct Lookup {
    char name[HOST_NAME_SIZE];
    uint32_t host;
    Error error;
    atomic_int state;  /* a LookupState; the thread sets it after `host` and `error` */
    atomic_int owners; /* the caller and the thread; the last one frees it */
};

void lookup_free(Lookup *lookup)
{
    if (lookup != NULL && atomic_fetch_sub(&lookup->owners, 1) == 1) {
        free(lookup);
    }
}

static int resolve(void *context)
{
    Lookup *lookup = context;
    bool is_found = host_resolve(lookup->name, &lookup->host, &lookup->error);
    lookup->state = is_found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_free(lookup);
    return 0;
}

Lookup *lookup_start(const char *name)
{
    Lookup *lookup = must_allocate(1, sizeof *lookup);
    text_copy(lookup->name, sizeof lookup->name, name);
    lookup->owners = 2;
    SDL_Thread *thread = SDL_CreateThread(resolve, "lookup", lookup);
    if (thread == NULL) {
        fail(&lookup->error, "cannot look for %s: %s", name, SDL_GetError());
        lookup->state = LOOKUP_FAILED;
        lookup->owners = 1;
    }
    SDL_DetachThread(thread);
    return lookup;
}

LookupState lookup_poll(Lookup *lookup, uint32_t *host, Error *error)
{
    LookupState state = lookup->state;
    if (state != LOOKUP_WAITING) {
        *host = lookup->host;
        *error = lookup->error;
    }
    return state;
}
