// The Vulkan backend presenting to a window that the program made itself. GLFW, Qt and SDL3 go the same way.
// sdl_loop.cpp has the CPU backend fill such a window's pixels.

#include <diorama/diorama.hpp>

#include <SDL.h>
#include <SDL_vulkan.h>

#include <bit>
#include <cstdio>
#include <vector>

namespace {

diorama::VulkanSurface surface_of(SDL_Window* window) {
    if (window == nullptr) {
        throw diorama::Error(SDL_GetError());
    }
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(window, &count, nullptr);
    std::vector<const char*> names(count);
    SDL_Vulkan_GetInstanceExtensions(window, &count, names.data());
    return {.extensions = {names.begin(), names.end()}, .create = [window](void* instance) {
                VkSurfaceKHR surface{};
                SDL_Vulkan_CreateSurface(window, static_cast<VkInstance>(instance), &surface);
                return std::bit_cast<std::uint64_t>(surface);
            }};
}

void play(SDL_Window* window) {
    diorama::Renderer renderer({.backend = diorama::Backend::vulkan, .surface = surface_of(window)});
    const diorama::Resources resources;
    diorama::Frame frame(resources, {}, {.size = {320, 180}, .background = diorama::Color::rgb(0x14182b)});
    frame.draw({.position = {160, 90}, .size = {80, 80}, .color = diorama::Color::rgb(0xffcf5c)});

    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT); // A game would read them.
        diorama::Size size;
        SDL_Vulkan_GetDrawableSize(window, &size.width, &size.height);
        frame.set_output({.size = size});
        renderer.draw(frame); // Presents, and waits for the display.
    }
}

} // namespace

int main(int, char**) {
    int status = 0;
    try {
        play(SDL_CreateWindow("Vulkan loop", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                              SDL_WINDOW_RESIZABLE | SDL_WINDOW_VULKAN));
    } catch (const diorama::Error& error) {
        std::fprintf(stderr, "vulkan_loop: %s\n", error.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}
