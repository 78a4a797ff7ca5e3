/* Each kind of bad input gets its own reason, and no output. */
#include <openssl/params.h>

#include "test/provider/catalogue.h"
#include "test/provider/evp.h"

static void test_wrong_lengths(const catalogue_entry *algorithm)
{
    const char *name = algorithm->name;
    const char *role = role_if_any(algorithm, "alice");
    EVP_PKEY *key = generate(name, role);
    const vector_bytes before = key_bytes(key, "priv");

    const size_t public_lengths[] = {0, algorithm->public_bytes - 1, algorithm->public_bytes + 1};
    for (size_t i = 0; i < COUNT(public_lengths); i++) {
        const vector_bytes bad = repeated(1, public_lengths[i]);
        CHECK_FAILS(try_import(name, role, NULL, &bad), REASON_WRONG_PUBLIC_KEY_LENGTH);
        CHECK_FAILS(EVP_PKEY_set1_encoded_public_key(key, bad.data, bad.length) > 0,
                    REASON_WRONG_PUBLIC_KEY_LENGTH);
    }
    CHECK_SAME(key_bytes(key, "priv"), before);

    const size_t private_lengths[] = {0, before.length - 1, before.length + 94};
    for (size_t i = 0; i < COUNT(private_lengths); i++) {
        const vector_bytes bad = repeated(0, private_lengths[i]);
        CHECK_FAILS(try_import(name, role, &bad, NULL), REASON_WRONG_PRIVATE_KEY_LENGTH);
        CHECK_FAILS(try_generate(name, role, &bad), REASON_WRONG_PRIVATE_KEY_LENGTH);
    }

    vector_bytes out;
    const size_t size = algorithm->ciphertext_bytes;
    CHECK_FAILS(try_decapsulate(key, repeated(1, 1), &out), REASON_WRONG_CIPHERTEXT_LENGTH);
    CHECK_FAILS(try_decapsulate(key, repeated(1, size - 1), &out), REASON_WRONG_CIPHERTEXT_LENGTH);
    CHECK_FAILS(try_decapsulate(key, repeated(1, size + 1), &out), REASON_WRONG_CIPHERTEXT_LENGTH);
    CHECK_FAILS(try_decrypt(key, repeated(1, size + 15), &out), REASON_WRONG_CIPHERTEXT_LENGTH);
    EVP_PKEY_free(key);
}

static void test_scalars(void)
{
    check_context("scalars");
    vector_bytes scalar = repeated(0xFF, 28);
    scalar.data[27] = 0x01; /* bob's largest, 2^217 - 1, is too large for alice */
    EVP_PKEY_free(import_private("sidhp434", "bob", scalar));
    CHECK_FAILS_SAYING(try_import("sidhp434", "alice", &scalar, NULL), REASON_SCALAR_OUT_OF_RANGE,
                       "2^216");
    scalar.data[27] = 0x02;
    CHECK_FAILS(try_import("sidhp434", "bob", &scalar, NULL), REASON_SCALAR_OUT_OF_RANGE);

    const vector_bytes sike = joined(repeated(0, 16), scalar);
    CHECK_FAILS(try_import("sikep434", NULL, &sike, NULL), REASON_SCALAR_OUT_OF_RANGE);
    const vector_bytes hybrid = repeated(0xFF, 94 + 48);
    CHECK_FAILS(try_generate("bigmont_sidhp751", "bob", &hybrid), REASON_SCALAR_OUT_OF_RANGE);

    /* Padding goes up to the length of a field element, and BigMont has none. */
    EVP_PKEY_free(import_private("sidhp434", "bob", joined(repeated(1, 28), repeated(0, 27))));
    const vector_bytes too_long = repeated(0, 56);
    CHECK_FAILS_SAYING(try_import("sidhp434", "bob", &too_long, NULL),
                       REASON_WRONG_PRIVATE_KEY_LENGTH, "28 bytes, not 56");
    const vector_bytes bigmont = repeated(0, 95);
    CHECK_FAILS(try_import("bigmont", NULL, &bigmont, NULL), REASON_WRONG_PRIVATE_KEY_LENGTH);

    const vector_bytes zero = repeated(0, 32);
    CHECK_FAILS_SAYING(try_import("gls254", NULL, &zero, NULL), REASON_SCALAR_OUT_OF_RANGE,
                       "not zero");
    const vector_bytes too_large = joined(repeated(0xFF, 32), repeated(0, 44));
    CHECK_FAILS_SAYING(try_generate("gls254_sikep434", NULL, &too_large),
                       REASON_SCALAR_OUT_OF_RANGE, "in gls254");
}

static void test_mismatched_halves(const char *name, const char *role)
{
    check_context("mismatched halves of %s", name);
    EVP_PKEY *ours = generate(name, role);
    EVP_PKEY *theirs = generate(name, role);
    vector_bytes private_key = key_bytes(ours, "priv");
    const vector_bytes public_key = key_bytes(theirs, "pub");

    EVP_PKEY *mixed = NULL;
    if (has_key_exchange(catalogue_find(name))) {
        mixed = try_import(name, role, &private_key, &public_key);
    } else {
        CHECK_FAILS(try_import(name, role, &private_key, &public_key), REASON_KEY_PAIR_MISMATCH);
        private_key.data[private_key.length - 100] ^= 1; /* in the embedded public key */
        CHECK_FAILS(try_generate(name, role, &private_key), REASON_KEY_PAIR_MISMATCH);
        mixed = try_import(name, role, &private_key, NULL);
    }
    CHECK(mixed != NULL);
    CHECK_FAILS(passes(mixed, EVP_PKEY_check), REASON_KEY_PAIR_MISMATCH);
    if (role != NULL)
        CHECK_FAILS(try_import(name, NULL, &private_key, &public_key), REASON_KEY_PAIR_MISMATCH);

    EVP_PKEY_free(mixed);
    EVP_PKEY_free(ours);
    EVP_PKEY_free(theirs);
}

static void test_mismatch_does_not_blame_scalar(void)
{
    check_context("a scalar that can only be bob's, with another public key and no role");
    vector_bytes scalar = repeated(1, 28);
    const vector_bytes public_key = repeated(1, 330);
    CHECK_FAILS(try_import("sidhp434", NULL, &scalar, &public_key), REASON_KEY_PAIR_MISMATCH);
    scalar.data[27] = 0xff;
    CHECK_FAILS(try_import("sidhp434", NULL, &scalar, &public_key), REASON_SCALAR_OUT_OF_RANGE);
}

static void test_roles(const char *name)
{
    check_context("roles of %s", name);
    EVP_PKEY *alice = generate(name, "alice");
    EVP_PKEY *bob = generate(name, "bob");
    const vector_bytes scalar = key_bytes(alice, "priv");
    vector_bytes secret;

    CHECK_FAILS_SAYING(try_derive(alice, alice, true, &secret), REASON_EQUAL_ROLES, "role:bob");
    CHECK_FAILS_SAYING(try_derive(bob, bob, false, &secret), REASON_EQUAL_ROLES, "role:alice");
    CHECK_FAILS_SAYING(try_generate(name, "carol", NULL), REASON_UNKNOWN_ROLE, "carol");
    CHECK_FAILS(try_import(name, "", &scalar, NULL), REASON_UNKNOWN_ROLE);
    CHECK_FAILS(try_import(name, NULL, &scalar, NULL), REASON_ROLE_REQUIRED);
    CHECK_FAILS(try_generate(name, NULL, &scalar), REASON_ROLE_REQUIRED);
    CHECK_FAILS(EVP_PKEY_set_utf8_string_param(alice, "role", "bob"), REASON_ROLE_IS_FIXED);

    EVP_PKEY *mislabelled = import_public(name, "bob", key_bytes(alice, "pub"));
    CHECK_FAILS_SAYING(try_derive(alice, mislabelled, true, &secret), REASON_WRONG_ORDER_P,
                       "role is not bob");
    CHECK(try_derive(alice, mislabelled, false, &secret));

    EVP_PKEY_free(mislabelled);
    EVP_PKEY_free(alice);
    EVP_PKEY_free(bob);
}

static void test_missing_keys(void)
{
    check_context("missing keys");
    EVP_PKEY *key = generate("bigmont", NULL);
    EVP_PKEY *half = public_half(key);
    EVP_PKEY *empty = generate_empty("bigmont", NULL);
    vector_bytes out;
    vector_bytes secret;

    CHECK_FAILS(try_derive(half, key, true, &secret), REASON_NO_PRIVATE_KEY);
    CHECK_FAILS(try_decapsulate(half, repeated(2, 94), &secret), REASON_NO_PRIVATE_KEY);
    CHECK_FAILS(try_decrypt(half, repeated(2, 200), &out), REASON_NO_PRIVATE_KEY);
    CHECK_FAILS(passes(half, EVP_PKEY_check), REASON_NO_PRIVATE_KEY);
    CHECK_FAILS(passes(half, EVP_PKEY_private_check), REASON_NO_PRIVATE_KEY);

    CHECK_FAILS(try_derive(key, empty, false, &secret), REASON_NO_PUBLIC_KEY);
    CHECK_FAILS(try_encapsulate(empty, NULL, &out, &secret), REASON_NO_PUBLIC_KEY);
    CHECK_FAILS(try_encrypt(empty, repeated(2, 1), &out), REASON_NO_PUBLIC_KEY);
    CHECK_FAILS(passes(empty, EVP_PKEY_public_check), REASON_NO_PUBLIC_KEY);
    CHECK_FAILS(try_import("bigmont", NULL, NULL, NULL), REASON_NO_PUBLIC_KEY);

    EVP_PKEY_CTX *context = context_for(key);
    secret = blank(94);
    CHECK(EVP_PKEY_derive_init(context) == 1);
    CHECK_FAILS(EVP_PKEY_derive(context, secret.data, &secret.length) > 0, REASON_NO_PEER_KEY);
    check_untouched(&secret);

    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(empty);
    EVP_PKEY_free(half);
    EVP_PKEY_free(key);
}

static void test_short_buffers(void)
{
    check_context("short buffers");
    EVP_PKEY *key = generate("bigmont", NULL);
    const vector_bytes in = key_bytes(key, "pub");
    const vector_bytes sealed = encrypted(key, in);
    EVP_PKEY_CTX *context = context_for(key);
    vector_bytes small = blank(93);
    vector_bytes large = blank(94);

    CHECK(EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_derive_set_peer(context, key) == 1);
    CHECK_FAILS_SAYING(EVP_PKEY_derive(context, small.data, &small.length) > 0,
                       REASON_BUFFER_TOO_SMALL, "94 bytes, not 93");

    CHECK(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    CHECK_FAILS_SAYING(
        EVP_PKEY_encapsulate(context, small.data, &small.length, large.data, &large.length) > 0,
        REASON_BUFFER_TOO_SMALL, "ciphertext");
    CHECK_FAILS_SAYING(
        EVP_PKEY_encapsulate(context, large.data, &large.length, small.data, &small.length) > 0,
        REASON_BUFFER_TOO_SMALL, "secret");
    CHECK_FAILS(EVP_PKEY_encapsulate(context, large.data, NULL, large.data, &large.length) > 0,
                REASON_MISSING_ARGUMENT);

    CHECK(EVP_PKEY_decapsulate_init(context, NULL) == 1);
    CHECK_FAILS(EVP_PKEY_decapsulate(context, small.data, &small.length, in.data, in.length) > 0,
                REASON_BUFFER_TOO_SMALL);

    CHECK(EVP_PKEY_decrypt_init(context) == 1);
    CHECK_FAILS(EVP_PKEY_decrypt(context, small.data, &small.length, sealed.data, sealed.length) >
                    0,
                REASON_BUFFER_TOO_SMALL);

    size_t length = sealed.length - 1;
    CHECK(EVP_PKEY_encrypt_init(context) == 1);
    CHECK_FAILS(EVP_PKEY_encrypt(context, large.data, &length, in.data, in.length) > 0,
                REASON_BUFFER_TOO_SMALL);
    CHECK_FAILS(EVP_PKEY_encrypt(context, NULL, &length, in.data, SIZE_MAX) > 0,
                REASON_MESSAGE_TOO_LONG);

    CHECK_FAILS(EVP_PKEY_get_octet_string_param(key, "priv", small.data, small.length, NULL),
                REASON_BUFFER_TOO_SMALL);

    check_untouched(&small);
    check_untouched(&large);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void check_ikme_refused(const char *name, size_t length, enum reason reason)
{
    EVP_PKEY *key = generate(name, NULL);
    const vector_bytes ikme = repeated(1, length);
    vector_bytes ciphertext;
    vector_bytes secret;
    CHECK_FAILS(try_encapsulate(key, &ikme, &ciphertext, &secret), reason);
    EVP_PKEY_free(key);
}

static void test_parameters(void)
{
    check_context("parameters");
    check_ikme_refused("sikep434", 15, REASON_WRONG_IKME_LENGTH);
    check_ikme_refused("sikep434", 17, REASON_WRONG_IKME_LENGTH);
    check_ikme_refused("sidhp434", 16, REASON_PARAMETER_NOT_APPLICABLE);
    check_ikme_refused("bigmont_sikep751", 32, REASON_PARAMETER_NOT_APPLICABLE);
    CHECK_FAILS(try_generate("sikep434", "bob", NULL), REASON_PARAMETER_NOT_APPLICABLE);

    EVP_PKEY_CTX *context = context_named("sidhp434");
    CHECK(EVP_PKEY_keygen_init(context) == 1);
    CHECK(EVP_PKEY_CTX_set_group_name(context, "SIDHp434") == 1);
    CHECK_FAILS(EVP_PKEY_CTX_set_group_name(context, "sidhp503") > 0, REASON_WRONG_ALGORITHM);

    const char *const names[] = {"role", "priv", "group"};
    for (size_t i = 0; i < COUNT(names); i++) {
        int number = 3;
        const OSSL_PARAM params[] = {OSSL_PARAM_int(names[i], &number), OSSL_PARAM_END};
        CHECK_FAILS_SAYING(EVP_PKEY_CTX_set_params(context, params) > 0,
                           REASON_WRONG_PARAMETER_TYPE, names[i]);
    }
    EVP_PKEY_CTX_free(context);
}

/* When one half of a hybrid is bad, nothing of the other half's result gets out. */
static void test_half_bad_hybrid(size_t damaged_byte, const char *half)
{
    check_context("a hybrid with a bad %s half", half);
    EVP_PKEY *alice = generate("bigmont_sidhp751", "alice");
    EVP_PKEY *bob = generate("bigmont_sidhp751", "bob");
    vector_bytes share = key_bytes(bob, "pub");
    share.data[damaged_byte] = 0xFF;
    EVP_PKEY *peer = import_public("bigmont_sidhp751", "bob", share);

    vector_bytes out;
    vector_bytes secret;
    CHECK_FAILS_SAYING(try_derive(alice, peer, false, &secret), REASON_NOT_REDUCED, half);
    CHECK_FAILS_SAYING(try_decapsulate(alice, share, &secret), REASON_NOT_REDUCED, half);
    CHECK_FAILS_SAYING(try_encapsulate(peer, NULL, &out, &secret), REASON_NOT_REDUCED, half);
    CHECK_FAILS_SAYING(try_encrypt(peer, repeated(1, 9), &out), REASON_NOT_REDUCED, half);

    EVP_PKEY_free(peer);
    EVP_PKEY_free(alice);
    EVP_PKEY_free(bob);
}

static void test_broken_algorithm(const catalogue_entry *algorithm)
{
    EVP_PKEY *key = generate(algorithm->name, NULL);
    vector_bytes sealed;
    if (algorithm->security_bits > 0)
        CHECK(try_encrypt(key, repeated(1, 9), &sealed));
    else
        CHECK_FAILS_SAYING(try_encrypt(key, repeated(1, 9), &sealed), REASON_BROKEN_ALGORITHM,
                           "allow_broken = yes");
    EVP_PKEY_free(key);
}

/* The setting covers the KEM alone: other uses of a key go on validating it. */
static void test_validation_off(void)
{
    check_context("validate = no");
    EVP_PKEY *alice = generate("sidhp434", "alice");
    const vector_bytes share = key_bytes(alice, "pub");
    EVP_PKEY *mislabelled = import_public("sidhp434", "bob", share);

    vector_bytes out;
    vector_bytes secret;
    CHECK(try_encapsulate(mislabelled, NULL, &out, &secret));
    CHECK(try_decapsulate(alice, share, &secret));
    CHECK_FAILS(try_derive(alice, mislabelled, true, &secret), REASON_WRONG_ORDER_P);
    CHECK_FAILS(try_encrypt(mislabelled, repeated(1, 9), &out), REASON_WRONG_ORDER_P);
    CHECK_FAILS(passes(mislabelled, EVP_PKEY_public_check), REASON_WRONG_ORDER_P);

    EVP_PKEY_free(mislabelled);
    EVP_PKEY_free(alice);
}

static void test_half_bad_hybrids(void)
{
    test_half_bad_hybrid(93, "bigmont");
    test_half_bad_hybrid(657, "sidhp751");
}

int main(void)
{
    library_open("");
    for_each_algorithm(test_wrong_lengths);
    for_each_algorithm(test_broken_algorithm);
    test_scalars();
    test_mismatched_halves("bigmont", NULL);
    test_mismatched_halves("gls254", NULL);
    test_mismatched_halves("sidhp434", "alice");
    test_mismatched_halves("sikep434", NULL);
    test_mismatched_halves("bigmont_sikep751", NULL);
    test_mismatch_does_not_blame_scalar();
    test_roles("sidhp434");
    test_roles("bigmont_sidhp751");
    test_missing_keys();
    test_short_buffers();
    test_parameters();
    test_half_bad_hybrids();
    library_close();

    library_open("validate = no\nallow_broken = yes");
    test_validation_off();
    test_half_bad_hybrids();
    library_close();
    return 0;
}
