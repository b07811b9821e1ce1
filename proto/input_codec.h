/* Inputs as bits, by the game's codec or by the default one. */
#pragma once

#include "proto/bits.h"
#include "proto/common/game_spec.h"

/* The most that a codec writes for one input, as <carom/net.h> requires of a game's. */
enum { MAX_CODED_INPUT_SIZE = 4096 / 8 };

/* What a slot's next input in a packet is coded against. Zeros start a packet. */
typedef struct CodecMemory {
    alignas(max_align_t) uint8_t bytes[NET_MAX_INPUT_SIZE];
} CodecMemory;

void input_codec_write(const GameSpec *game, NetBits *bits, CodecMemory *memory, const void *input);

/* Fails the stream if the bits are no valid input. */
void input_codec_read(const GameSpec *game, NetBits *bits, CodecMemory *memory, void *input);
