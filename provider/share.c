#include "provider/share.h"

#include <string.h>

#include "provider/errors.h"

enum {
    S2N_P256_SIKEP434 = 0x2F1F,
    S2N_X25519_SIKEP434 = 0x2F27,
};

bool share_may_be_prefixed(const struct algorithm *algorithm)
{
    return algorithm->tls_group == S2N_P256_SIKEP434 || algorithm->tls_group == S2N_X25519_SIKEP434;
}

static size_t raw_length(struct lengths size, enum share_kind kind)
{
    return kind == SHARE_PUBLIC_KEY ? size.public_key : size.ciphertext;
}

size_t share_length(const struct key *key, enum share_kind kind)
{
    const size_t prefixes = key->length_prefixed ? key->part_count * SHARE_PREFIX_BYTES : 0;
    return prefixes + raw_length(key->size, kind);
}

void share_encode(const struct key *key, enum share_kind kind, uint8_t *share, const uint8_t *raw)
{
    for (size_t i = 0; i < key->part_count; i++) {
        const size_t length = raw_length(key->parts[i].size, kind);
        if (key->length_prefixed) {
            *share++ = (uint8_t)(length >> 8);
            *share++ = (uint8_t)length;
        }
        memcpy(share, raw, length);
        share += length;
        raw += length;
    }
}

bool share_decode(const struct key *key, enum share_kind kind, uint8_t *raw, const uint8_t *share)
{
    for (size_t i = 0; i < key->part_count; i++) {
        const size_t length = raw_length(key->parts[i].size, kind);
        if (key->length_prefixed) {
            const size_t claimed = (size_t)share[0] << 8 | share[1];
            if (claimed != length)
                return FAIL(key->provider, REASON_WRONG_LENGTH_PREFIX,
                            "%s needs %zu bytes, not %zu", key->parts[i].component->name, length,
                            claimed);
            share += SHARE_PREFIX_BYTES;
        }
        memcpy(raw, share, length);
        share += length;
        raw += length;
    }
    return true;
}

struct key *share_import(struct provider *provider, const struct algorithm *algorithm,
                         sike_role role, struct bytes share)
{
    struct key *key = key_new(provider, algorithm, role);
    if (key == NULL)
        return NULL;

    key->length_prefixed = share_may_be_prefixed(algorithm) && share.length > key->size.public_key;
    uint8_t public_key[MAX_PUBLIC_KEY_BYTES];
    if (share.length != share_length(key, SHARE_PUBLIC_KEY))
        RAISE(provider, REASON_WRONG_PUBLIC_KEY_LENGTH, "%s needs %zu bytes, not %zu",
              algorithm->name, key->size.public_key, share.length);
    else if (share_decode(key, SHARE_PUBLIC_KEY, public_key, share.data))
        key_set_public(key, public_key);
    if (key->has_public_key)
        return key;
    key_free(key);
    return NULL;
}
