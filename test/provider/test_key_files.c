/* PKCS#8 and SubjectPublicKeyInfo, against DER that the test puts together itself. */
#include <stdio.h>
#include <string.h>

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/pem.h>

#include "test/provider/catalogue.h"
#include "test/provider/evp.h"

#define PASSPHRASE "open sesame"

typedef struct {
    const char *type;
    const char *structure;
    int selection;
    const char *cipher;
} file_format;

static const file_format private_der = {"DER", "PrivateKeyInfo", EVP_PKEY_KEYPAIR, NULL};
static const file_format public_der = {"DER", "SubjectPublicKeyInfo", EVP_PKEY_PUBLIC_KEY, NULL};

static OSSL_ENCODER_CTX *encoder_for(const EVP_PKEY *key, file_format format)
{
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, format.selection, format.type, format.structure, NULL);
    CHECK(encoder != NULL);
    return encoder;
}

/* Frees the encoder. The result is null on failure, after checking that nothing was written. */
static BIO *run_encoder(OSSL_ENCODER_CTX *encoder)
{
    BIO *file = BIO_new(BIO_s_mem());
    const bool ok = OSSL_ENCODER_to_bio(encoder, file);
    OSSL_ENCODER_CTX_free(encoder);
    if (ok)
        return file;
    CHECK(BIO_pending(file) == 0);
    BIO_free(file);
    return NULL;
}

static BIO *write_file(const EVP_PKEY *key, file_format format)
{
    OSSL_ENCODER_CTX *encoder = encoder_for(key, format);
    CHECK(OSSL_ENCODER_CTX_set_cipher(encoder, format.cipher, NULL));
    CHECK(
        OSSL_ENCODER_CTX_set_passphrase(encoder, (const uint8_t *)PASSPHRASE, strlen(PASSPHRASE)));
    return run_encoder(encoder);
}

static vector_bytes der_of(const EVP_PKEY *key, file_format format)
{
    vector_bytes der = {0};
    BIO *file = write_file(key, format);
    CHECK(file != NULL && BIO_read_ex(file, der.data, sizeof der.data, &der.length));
    CHECK(BIO_eof(file));
    BIO_free(file);
    return der;
}

/* The type of key and the passphrase may be null. Null on failure. */
static EVP_PKEY *read_key(const void *data, size_t length, const char *type, const char *passphrase)
{
    EVP_PKEY *key = NULL;
    const unsigned char *cursor = data;
    OSSL_DECODER_CTX *decoder =
        OSSL_DECODER_CTX_new_for_pkey(&key, NULL, NULL, type, 0, library, NULL);
    CHECK(decoder != NULL);
    if (passphrase != NULL)
        CHECK(OSSL_DECODER_CTX_set_passphrase(decoder, (const uint8_t *)passphrase,
                                              strlen(passphrase)));
    const bool ok = OSSL_DECODER_from_data(decoder, &cursor, &length);
    CHECK(ok == (key != NULL));
    OSSL_DECODER_CTX_free(decoder);
    return key;
}

static EVP_PKEY *read_der(vector_bytes der)
{
    return read_key(der.data, der.length, NULL, NULL);
}

static void check_round_trip(EVP_PKEY *key, file_format format)
{
    BIO *file = write_file(key, format);
    char *data = NULL;
    CHECK(file != NULL);
    const size_t length = (size_t)BIO_get_mem_data(file, &data);
    CHECK((memcmp(data, "-----BEGIN ", 11) == 0) == (strcmp(format.type, "PEM") == 0));

    if (format.cipher != NULL) {
        CHECK(read_key(data, length, NULL, NULL) == NULL);
        CHECK(read_key(data, length, NULL, "wrong") == NULL);
        ERR_clear_error();
    }
    EVP_PKEY *copy = read_key(data, length, NULL, PASSPHRASE);
    CHECK(copy != NULL && EVP_PKEY_eq(copy, key) == 1 && ERR_peek_error() == 0);
    if (format.selection == EVP_PKEY_KEYPAIR)
        CHECK_SAME(der_of(copy, private_der), der_of(key, private_der));
    EVP_PKEY_free(copy);
    BIO_free(file);
}

static vector_bytes element(uint8_t tag, vector_bytes contents)
{
    const uint8_t high = (uint8_t)(contents.length >> 8);
    const uint8_t low = (uint8_t)contents.length;
    if (contents.length < 0x80)
        return joined(bytes_of((uint8_t[]){tag, low}, 2), contents);
    if (contents.length < 0x100)
        return joined(bytes_of((uint8_t[]){tag, 0x81, low}, 3), contents);
    return joined(bytes_of((uint8_t[]){tag, 0x82, high, low}, 4), contents);
}

static vector_bytes integer(uint8_t value)
{
    return element(0x02, repeated(value, 1));
}

static vector_bytes identifier(const char *name, vector_bytes parameters)
{
    ASN1_OBJECT *oid = OBJ_txt2obj(catalogue_find(name)->oid, 1);
    const vector_bytes encoded = element(0x06, bytes_of(OBJ_get0_data(oid), OBJ_length(oid)));
    ASN1_OBJECT_free(oid);
    return element(0x30, joined(encoded, parameters));
}

static vector_bytes private_key_info(vector_bytes algorithm, vector_bytes wrapped)
{
    return element(0x30, joined(joined(integer(0), algorithm), element(0x04, wrapped)));
}

static vector_bytes public_key_info(vector_bytes algorithm, vector_bytes wrapped)
{
    return element(0x30, joined(algorithm, element(0x03, joined(repeated(0, 1), wrapped))));
}

static void check_files(const char *name, const char *role, vector_bytes parameters)
{
    EVP_PKEY *key = generate(name, role);
    const vector_bytes algorithm = identifier(name, parameters);
    CHECK_SAME(der_of(key, private_der),
               private_key_info(algorithm, element(0x04, key_bytes(key, "priv"))));
    CHECK_SAME(der_of(key, public_der),
               public_key_info(algorithm, element(0x04, key_bytes(key, "pub"))));

    const char *const types[] = {"DER", "PEM"};
    for (size_t i = 0; i < COUNT(types); i++) {
        file_format format = public_der;
        format.type = types[i];
        check_round_trip(key, format);
        format = private_der;
        format.type = types[i];
        check_round_trip(key, format);
        format.cipher = "AES-256-CBC";
        check_round_trip(key, format);
    }
    EVP_PKEY_free(key);
}

static void test_files(const catalogue_entry *algorithm)
{
    if (has_role(algorithm)) {
        check_files(algorithm->name, "alice", integer(2));
        check_files(algorithm->name, "bob", integer(3));
    } else {
        check_files(algorithm->name, NULL, repeated(0, 0));
    }
}

/* DER drops the trailing zeros of a named bit list, but must not drop those of a key. */
static void test_trailing_zeros(void)
{
    check_context("a public key that ends in zeros");
    const vector_bytes raw = joined(repeated(2, 1), repeated(0, 93));
    EVP_PKEY *key = import_public("bigmont", NULL, raw);
    CHECK_SAME(der_of(key, public_der),
               public_key_info(identifier("bigmont", repeated(0, 0)), element(0x04, raw)));
    check_round_trip(key, public_der);
    EVP_PKEY_free(key);
}

static vector_bytes bouncy_castle_file(const char *name, const char *extension)
{
    char path[64];
    snprintf(path, sizeof path, "bouncy-castle/%s.%s", name, extension);
    return vector_read_file(path);
}

static void test_bouncy_castle(const char *name)
{
    const vector_bytes private_file = bouncy_castle_file(name, "priv.der");
    const vector_bytes public_file = bouncy_castle_file(name, "pub.der");
    EVP_PKEY *key = read_der(private_file);
    EVP_PKEY *public_key = read_der(public_file);
    CHECK(key != NULL && public_key != NULL);
    CHECK(EVP_PKEY_is_a(key, name) && EVP_PKEY_eq(key, public_key) == 1);
    CHECK(passes(key, EVP_PKEY_check));

    CHECK_SAME(decapsulated(key, bouncy_castle_file(name, "ct")), bouncy_castle_file(name, "ss"));
    CHECK_SAME(der_of(key, private_der), private_file);
    CHECK_SAME(der_of(key, public_der), public_file);
    CHECK_SAME(der_of(public_key, public_der), public_file);

    /* Whoever asks for one type of key does not get another. */
    CHECK(read_key(private_file.data, private_file.length, "sikep503", NULL) == NULL);
    ERR_clear_error();
    EVP_PKEY_free(public_key);
    EVP_PKEY_free(key);
}

static void check_both_refused(vector_bytes algorithm, vector_bytes wrapped, const char *text)
{
    CHECK_FAILS_SAYING(read_der(private_key_info(algorithm, wrapped)), REASON_MALFORMED_KEY_FILE,
                       text);
    CHECK_FAILS_SAYING(read_der(public_key_info(algorithm, wrapped)), REASON_MALFORMED_KEY_FILE,
                       text);
}

static void test_malformed_files(void)
{
    check_context("malformed files");
    const vector_bytes none = repeated(0, 0);
    const vector_bytes null = element(0x05, none);
    const vector_bytes raw = repeated(2, 94);
    const vector_bytes wrapped = element(0x04, raw);
    const vector_bytes bigmont = identifier("bigmont", none);

    check_both_refused(identifier("bigmont", null), wrapped, "no algorithm parameters");
    check_both_refused(identifier("sikep434", integer(3)), wrapped, "no algorithm parameters");
    check_both_refused(identifier("sidhp434", none), wrapped, "INTEGER 2");
    check_both_refused(identifier("sidhp434", null), wrapped, "INTEGER 2");
    check_both_refused(identifier("sidhp434", integer(5)), wrapped, "INTEGER 2");

    check_both_refused(bigmont, none, "OCTET STRING");
    check_both_refused(bigmont, raw, "OCTET STRING");
    check_both_refused(bigmont, element(0x84, raw), "OCTET STRING");
    check_both_refused(bigmont, element(0x24, wrapped), "OCTET STRING");
    check_both_refused(bigmont, joined(wrapped, repeated(0, 1)), "OCTET STRING");
    check_both_refused(bigmont, slice(wrapped, 0, wrapped.length - 1), "OCTET STRING");
    check_both_refused(bigmont, joined(bytes_of((const uint8_t[]){0x04, 0x81, 94}, 3), raw), "DER");
    check_both_refused(bigmont, joined(bytes_of((const uint8_t[]){0x1f, 0x04, 94}, 3), raw), "DER");

    const size_t lengths[] = {0, 93, 95};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        const vector_bytes bad = element(0x04, repeated(2, lengths[i]));
        CHECK_FAILS(read_der(private_key_info(bigmont, bad)), REASON_WRONG_PRIVATE_KEY_LENGTH);
        CHECK_FAILS(read_der(public_key_info(bigmont, bad)), REASON_WRONG_PUBLIC_KEY_LENGTH);
    }

    const vector_bytes whole = private_key_info(bigmont, wrapped);
    for (size_t length = 1; length < whole.length; length += 7)
        CHECK(read_der(slice(whole, 0, length)) == NULL);
    ERR_clear_error();
}

static void test_encoder_failures(void)
{
    check_context("encoder failures");
    EVP_PKEY *key = generate("bigmont", NULL);
    EVP_PKEY *half = public_half(key);
    CHECK_FAILS(write_file(half, private_der), REASON_NO_PRIVATE_KEY);

    OSSL_ENCODER_CTX *encoder = encoder_for(key, private_der);
    CHECK(OSSL_ENCODER_CTX_set_cipher(encoder, "AES-256-CBC", NULL));
    CHECK_FAILS(run_encoder(encoder), REASON_NO_PASSPHRASE);

    /* A caller that overlooks this failure still gets no key in the clear. */
    encoder = encoder_for(key, private_der);
    CHECK_FAILS(OSSL_ENCODER_CTX_set_cipher(encoder, "ROT13", NULL), REASON_ALGORITHM_UNAVAILABLE);
    CHECK_FAILS(run_encoder(encoder), REASON_ALGORITHM_UNAVAILABLE);

    BIO *read_only = BIO_new_mem_buf("", 0);
    encoder = encoder_for(key, private_der);
    CHECK_FAILS(OSSL_ENCODER_to_bio(encoder, read_only), REASON_WRITE_FAILED);
    OSSL_ENCODER_CTX_free(encoder);
    BIO_free(read_only);

    EVP_PKEY_free(half);
    EVP_PKEY_free(key);
}

static void test_foreign_key(EVP_PKEY *key)
{
    CHECK(key != NULL);
    check_context("%s", EVP_PKEY_get0_type_name(key));
    check_round_trip(key, private_der);
    check_round_trip(key, public_der);
    EVP_PKEY_free(key);
}

int main(void)
{
    library_open("");
    for_each_algorithm(test_files);
    test_trailing_zeros();
    test_bouncy_castle("sikep434");
    test_bouncy_castle("sikep434_compressed");
    test_bouncy_castle("sikep751");
    test_malformed_files();
    test_encoder_failures();
    test_foreign_key(EVP_PKEY_Q_keygen(library, NULL, "RSA", (size_t)1024));
    test_foreign_key(EVP_PKEY_Q_keygen(library, NULL, "EC", "P-256"));
    test_foreign_key(EVP_PKEY_Q_keygen(library, NULL, "X25519"));
    library_close();
    return 0;
}
