#include "client/app/play/lookup.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdatomic.h>

struct Lookup {
    char name[HOST_NAME_SIZE];
    NetAddress address;
    Error error;
    atomic_int state;  /* a LookupState; the thread sets it after `address` and `error` */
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
    bool is_found =
        address_resolve(lookup->name, lookup->address.port, &lookup->address, &lookup->error);
    lookup->state = is_found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_free(lookup);
    return 0;
}

Lookup *lookup_start(const char *name, uint16_t port)
{
    Lookup *lookup = must_allocate(1, sizeof *lookup);
    text_copy(lookup->name, sizeof lookup->name, name);
    lookup->address.port = port;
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

LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error)
{
    LookupState state = lookup->state;
    if (state != LOOKUP_WAITING) {
        *address = lookup->address;
        *error = lookup->error;
    }
    return state;
}
