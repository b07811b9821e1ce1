#include "server/daemon/game_server_json.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static bool find_address(const json_t *addresses, const char *type, NetAddress *address)
{
    for (size_t i = 0; i < json_array_size(addresses); i++) {
        const json_t *each = json_array_get(addresses, i);
        if (strcmp(text_at(each, "type"), type) == 0 &&
            net_address_parse(text_at(each, "address"), 0, address) &&
            address->family == NET_FAMILY_IPV4) {
            return true;
        }
    }
    return false;
}

/* Agones' own choice can be a name, which WebRTC cannot use, or an IPv6 address, which ENet cannot.
 * A port for both TCP and UDP is listed twice, with one number. */
static NetAddress read_address(const json_t *status)
{
    const json_t *addresses = json_object_get(status, "addresses");
    const json_t *first_port = json_array_get(json_object_get(status, "ports"), 0);
    json_int_t port = json_integer_value(json_object_get(first_port, "port"));
    NetAddress address;
    bool is_found = (net_address_parse(text_at(status, "address"), 0, &address) &&
                     address.family == NET_FAMILY_IPV4) ||
                    find_address(addresses, "ExternalIP", &address) ||
                    find_address(addresses, "InternalIP", &address);
    address.port = (uint16_t)port;
    return is_found && port > 0 && port <= UINT16_MAX ? address : (NetAddress){0};
}

bool game_server_json_read(const json_t *resource, ServerListing *listing)
{
    const json_t *metadata = json_object_get(resource, "metadata");
    const json_t *labels = json_object_get(metadata, "labels");
    const json_t *status = json_object_get(resource, "status");
    const char *state = text_at(status, "state");
    bool is_allocated = strcmp(state, "Allocated") == 0;
    const json_t *rooms = json_object_get(json_object_get(status, "lists"), "rooms");
    json_int_t capacity =
        clamp_int(json_integer_value(json_object_get(rooms, "capacity")), 0, MAX_PLAYERS);
    json_int_t taken = (json_int_t)json_array_size(json_object_get(rooms, "values"));
    *listing = (ServerListing){
        .free_rooms = (uint32_t)max_int(capacity - taken, 0),
        .address = read_address(status),
        .is_allocated = is_allocated,
        .takes_rooms = (is_allocated || strcmp(state, "Ready") == 0) &&
                       json_object_get(labels, LABEL_DRAINING) == NULL &&
                       json_object_get(metadata, "deletionTimestamp") == NULL,
        .is_outdated = json_object_get(labels, LABEL_OUTDATED) != NULL,
    };
    return text_copy(listing->name, sizeof listing->name, text_at(metadata, "name")) &&
           net_fingerprint_parse(text_at(labels, LABEL_KEY), &listing->key);
}
