// What is used of libvips 8.14 and GLib. Their own headers would bring 400 MB of others to every build.
#include <stddef.h>

typedef struct VipsImage VipsImage;
typedef struct VipsOperation VipsOperation;

int vips_init(const char *program);
int vips_version(int part);
void vips_block_untrusted_set(int block);
void vips_cache_set_max(int operations);
void vips_concurrency_set(int threads);
void vips_vector_set_enabled(int enabled);
const char *vips_error_buffer(void);
void vips_error_clear(void);
void vips_add_option_entries(void *group);

VipsOperation *vips_operation_new(const char *name);
int vips_object_set_argument_from_string(void *object, const char *name, const char *value);
int vips_object_build(void *object);
void vips_object_unref_outputs(void *object);

VipsImage *vips_image_new_from_memory_copy(const void *data, size_t size, int width, int height, int bands, int format);
VipsImage *vips_image_copy_memory(VipsImage *image);
int vips_image_get_format(const VipsImage *image);
unsigned long long vips_format_sizeof(int format);
int vips_image_get_interpretation(const VipsImage *image);
size_t vips_interpretation_get_type(void);
const char *vips_enum_nick(size_t type, int value);
int vips_image_hasalpha(VipsImage *image);
size_t vips_image_get_typeof(const VipsImage *image, const char *name);
int vips_image_get_as_string(const VipsImage *image, const char *name, char **text);
int vips_image_get_blob(const VipsImage *image, const char *name, const void **data, size_t *size);
int vips_image_write_to_buffer(VipsImage *image, const char *form, void **data, size_t *size, ...);
int vips_image_write_to_target(VipsImage *image, const char *form, void *target, ...);
void *vips_target_new_to_descriptor(int descriptor);

void g_free(void *memory);
void g_object_unref(void *object);
void g_object_get(void *object, const char *name, ...);
void g_object_set(void *object, const char *name, ...);
size_t g_strlcat(char *to, const char *from, size_t size);
unsigned g_log_set_handler(const char *domain, int levels, void (*handle)(const char *, int, const char *, void *), void *data);
void *g_option_context_new(const char *usage);
void g_option_context_free(void *context);
void g_option_context_set_main_group(void *context, void *group);
int g_option_context_parse(void *context, int *argc, char ***argv, void **error);
void *g_option_group_new(const char *name, const char *description, const char *help, void *data, void *destroy);
