#include <nettle/aes.h>
#include <nettle/hmac.h>
#include <nettle/nist-keywrap.h>
#include <nettle/pbkdf2.h>
#include <nettle/sha2.h>
