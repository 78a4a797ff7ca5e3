#include "apps/module.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "apps/report.h"

#define MODULE_FILE PROVIDER_NAME ".so"

static bool find_module_beside_program(char folder[PATH_MAX])
{
    const ssize_t length = readlink("/proc/self/exe", folder, PATH_MAX - sizeof MODULE_FILE);
    if (length <= 0)
        return false;
    folder[length] = '\0';
    char *slash = strrchr(folder, '/');
    if (slash == NULL)
        return false;
    memcpy(slash + 1, MODULE_FILE, sizeof MODULE_FILE);
    const bool found = access(folder, F_OK) == 0;
    *slash = '\0';
    return found;
}

/* A provider that refuses its settings loads all the same, and has already said why. */
static bool is_active(const OSSL_PROVIDER *provider)
{
    int status = 0;
    OSSL_PARAM request[] = {OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, &status), OSSL_PARAM_END};
    return (OSSL_PROVIDER_get_params(provider, request) && status == 1) ||
           fail("the provider is disabled");
}

OSSL_PROVIDER *module_load(void)
{
    if (!OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL)) {
        fail_with_cause("cannot load OpenSSL's configuration");
        return NULL;
    }

    /* Asking starts the implicit default provider. Ours would not see it if it started later. */
    (void)OSSL_PROVIDER_available(NULL, "default");

    char beside_program[PATH_MAX];
    const char *folder = getenv("OPENSSL_MODULES");
    if (folder == NULL || *folder == '\0')
        folder = find_module_beside_program(beside_program)
                     ? beside_program
                     : OPENSSL_info(OPENSSL_INFO_MODULES_DIR);

    /* This finds a configured provider by its name, and keeps the implicit default provider. */
    OSSL_PROVIDER *provider = OSSL_PROVIDER_set_default_search_path(NULL, folder)
                                  ? OSSL_PROVIDER_try_load(NULL, PROVIDER_NAME, 1)
                                  : NULL;
    if (provider == NULL) {
        fail_with_cause("cannot load " MODULE_FILE " from %s (OPENSSL_MODULES sets the folder)",
                        folder);
        return NULL;
    }
    if (!is_active(provider)) {
        OSSL_PROVIDER_unload(provider);
        return NULL;
    }
    ERR_clear_error();
    return provider;
}
