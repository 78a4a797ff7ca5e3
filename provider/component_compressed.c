/*
 * Compressed SIDH and SIKE as components. An SIDH private key is a scalar. A SIKE key pair is one
 * of Alice's, and its private key is s || scalar || public key || x(P + [scalar]Q).
 */
#include <openssl/crypto.h>

#include "provider/component.h"
#include "provider/errors.h"
#include "provider/provider.h"
#include "sike/compression/compressed.h"
#include "sike/compression/format.h"
#include "sike/sidh.h"

static const sike_compressed_params *params_of(const struct part *part)
{
    return sike_compressed_params_of(part->component->prime);
}

static const sike_compressor *compressor_of(const struct part *part)
{
    return &part->provider->settings.compressors[part->component->prime];
}

static sike_role owner_of(const struct part *part)
{
    return part->component->kind->has_role ? part->role : SIKE_ALICE;
}

/* The length of s, which comes before the scalar. */
static size_t seed_length(const struct part *part)
{
    return part->component->kind->has_role ? 0 : params_of(part)->sidh.message_bytes;
}

static size_t bare_length(const struct part *part)
{
    return seed_length(part) + params_of(part)->sidh.scalar_bytes[owner_of(part)];
}

/* It stands in for stack, so it is not secure memory, which is scarce. The core wipes it. */
static void *new_scratch(const struct part *part)
{
    return allocated(part->provider,
                     OPENSSL_malloc(sike_compressed_scratch_bytes(compressor_of(part))));
}

static void measure_keys(struct part *part)
{
    const sike_params *params = &params_of(part)->sidh;
    part->size.public_key = params->public_bytes;
    part->public_padding = sike_format_key_padding(params_of(part), owner_of(part));
    part->size.private_key = bare_length(part);
    part->max_padding = params->invariant_bytes / 2 - params->scalar_bytes[owner_of(part)];
}

static bool generate(const struct part *part, uint8_t *private_key)
{
    if (!libcrypto_random(part->provider, private_key, bare_length(part)))
        return false;
    const sike_compressed_params *params = params_of(part);
    const sike_role role = owner_of(part);
    uint8_t *scalar = private_key + seed_length(part);
    sike_compressed_make_scalar(params, role, scalar);
    /* Import would refuse zero, which only a broken generator gives. */
    return sike_sidh_scalar_in_range(&params->sidh, role, scalar,
                                     params->sidh.scalar_bytes[role]) ||
           FAIL(part->provider, REASON_RANDOM_FAILED, "it gave no %s scalar in range",
                part->component->name);
}

static bool check_private(const struct part *part, struct bytes private_key)
{
    const sike_compressed_params *params = params_of(part);
    const sike_role role = owner_of(part);
    const size_t skip = seed_length(part);
    return sike_sidh_scalar_in_range(&params->sidh, role, private_key.data + skip,
                                     private_key.length - skip) ||
           FAIL(part->provider, REASON_SCALAR_OUT_OF_RANGE,
                "in %s, the scalar of %s is %u times a non-zero number below 2^%zu",
                part->component->name, role_name(role), (unsigned)params->degrees[role].prime,
                role == SIKE_ALICE ? params->sidh.scalar_bits[role] - 1 : params->seed_bits);
}

static bool compute_public(const struct part *part, uint8_t *public_key, const uint8_t *private_key)
{
    void *scratch = new_scratch(part);
    const bool ok =
        scratch != NULL && part_succeeded(part, sike_compressed_public_key(
                                                    compressor_of(part), scratch, owner_of(part),
                                                    public_key, private_key + seed_length(part)));
    OPENSSL_free(scratch);
    return ok;
}

static bool check(const struct part *part, const uint8_t *public_key)
{
    return part_succeeded(
        part, sike_compressed_check_key_var(compressor_of(part), owner_of(part), public_key));
}

static bool validate(const struct part *part, const uint8_t *public_key)
{
    uint8_t challenge[SIKE_MAX_INVARIANT_BYTES];
    return part_draw_challenge(part, challenge) &&
           part_succeeded(part, sike_compressed_validate_key_var(
                                    compressor_of(part), owner_of(part), public_key, challenge));
}

static void measure_sidh(struct part *part)
{
    measure_keys(part);
    part->size.ciphertext = part->size.public_key;
    part->size.secret = params_of(part)->sidh.invariant_bytes;
}

static bool derive(const struct part *part, uint8_t *secret, const uint8_t *private_key,
                   const uint8_t *peer_key)
{
    /* A failure is the fault of the peer's key, and its message names that role. */
    const struct part peer =
        part_make(part->provider, part->component, sike_other_role(part->role));
    return part_succeeded(&peer, sike_compressed_shared_secret(compressor_of(part), part->role,
                                                               secret, private_key, peer_key));
}

const struct component_kind compressed_sidh_kind = {
    .has_role = true,
    .measure = measure_sidh,
    .generate = generate,
    .check_private = check_private,
    .compute_public = compute_public,
    .check = check,
    .validate = validate,
    .derive = derive,
};

static void measure_sike(struct part *part)
{
    const sike_compressed_params *params = params_of(part);
    measure_keys(part);
    part->trailer_size = params->sidh.invariant_bytes;
    part->size.private_key += part->size.public_key + part->trailer_size;
    part->size.ciphertext = params->head_bytes + params->sidh.message_bytes;
    part->size.secret = params->sidh.message_bytes;
    part->ikme_size = params->sidh.message_bytes;
}

/* Other libraries decapsulate with this; our stricter check has no use for it. */
static void compute_trailer(const struct part *part, uint8_t *trailer, const uint8_t *private_key)
{
    sike_compressed_generator(compressor_of(part), trailer, private_key + seed_length(part));
}

static bool encapsulate(const struct part *part, uint8_t *ciphertext, uint8_t *secret,
                        const uint8_t *public_key, const uint8_t *ikme)
{
    const sike_hash hash = part_hash(part);
    uint8_t fresh[SIKE_MAX_MESSAGE_BYTES];
    void *scratch = new_scratch(part);
    const bool ok = scratch != NULL &&
                    (ikme != NULL || libcrypto_random(part->provider, fresh, part->ikme_size)) &&
                    part_succeeded(part, sike_compressed_encapsulate(
                                             compressor_of(part), scratch, &hash, ciphertext,
                                             secret, public_key, ikme != NULL ? ikme : fresh));
    OPENSSL_cleanse(fresh, sizeof fresh);
    OPENSSL_free(scratch);
    return ok;
}

static bool decapsulate(const struct part *part, uint8_t *secret, const uint8_t *ciphertext,
                        const uint8_t *private_key)
{
    const sike_hash hash = part_hash(part);
    void *scratch = new_scratch(part);
    const bool ok =
        scratch != NULL &&
        part_succeeded(part, sike_compressed_decapsulate(compressor_of(part), scratch, &hash,
                                                         secret, ciphertext, private_key,
                                                         private_key + seed_length(part),
                                                         private_key + bare_length(part)));
    OPENSSL_free(scratch);
    return ok;
}

const struct component_kind compressed_sike_kind = {
    .embeds_public_key = true,
    .measure = measure_sike,
    .generate = generate,
    .check_private = check_private,
    .compute_public = compute_public,
    .compute_trailer = compute_trailer,
    .check = check,
    .validate = validate,
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
};
