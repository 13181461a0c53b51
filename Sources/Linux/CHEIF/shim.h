// libheif is optional and loaded at run time, so its header is not needed to build. This is the one
// structure that its functions return by value.

typedef struct {
    int code;
    int subcode;
    const char *message;
} heif_outcome;
