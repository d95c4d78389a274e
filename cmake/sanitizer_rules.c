// Linked into the programs of a sanitizer build, so that what it reports is ours.

// A Vulkan driver keeps some memory until exit, which looks lost once the loader has unloaded it.
int dlclose(void* library) {
    (void)library;
    return 0;
}

// Some of the validation layer's records own each other, and lavapipe loses some memory of its own. The layer
// reports any Vulkan object that we leak.
const char* __lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation.so\n"
           "leak:libvulkan_lvp.so\n";
}

// The layer's own thread shares records by reference counts, which ThreadSanitizer cannot see in a library
// that was built without it. Lavapipe's rasteriser threads do too; the tsan test preset turns them off.
const char* __tsan_default_suppressions(void) {
    return "race:libVkLayer_khronos_validation.so\n";
}
