// A game with its own window and loop, which uses Renderer alone. GLFW, Qt and SDL3 go the same way.
// `own_loop` has the CPU backend fill the window's pixels; `own_loop vulkan` presents to a Vulkan surface.

#include <diorama/diorama.hpp>

#include <SDL.h>
#include <SDL_vulkan.h>

#include <bit>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

diorama::VulkanSurface surface_of(SDL_Window* window) {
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

void describe(diorama::Frame& frame, diorama::Size pixels, double seconds) {
    frame.clear();
    frame.set_output({.size = pixels});
    frame.draw({.position = {160, 90},
                .rotation = diorama::degrees(seconds * 45),
                .size = {80, 80},
                .color = diorama::Color::rgb(0xffcf5c)});
}

void play(SDL_Window* window, bool vulkan) {
    diorama::Renderer renderer(
        vulkan ? diorama::RendererOptions{.backend = diorama::Backend::vulkan, .surface = surface_of(window)}
               : diorama::RendererOptions{.backend = diorama::Backend::cpu});
    const diorama::Resources resources;
    diorama::Frame frame(resources, {}, {.size = {320, 180}, .background = diorama::Color::rgb(0x14182b)});

    while (true) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
        }
        const double seconds = SDL_GetTicks() / 1000.0;
        if (vulkan) {
            diorama::Size size;
            SDL_Vulkan_GetDrawableSize(window, &size.width, &size.height);
            describe(frame, size, seconds);
            renderer.draw(frame); // Presents, and waits for the display.
            continue;
        }
        const SDL_Surface* surface = SDL_GetWindowSurface(window);
        if (surface == nullptr || surface->format->BytesPerPixel != 4) {
            throw diorama::Error("the window has no 32-bit pixels to fill");
        }
        describe(frame, {surface->w, surface->h}, seconds);
        renderer.draw(frame, {.pixels = surface->pixels,
                              .size = {surface->w, surface->h},
                              .pitch = static_cast<std::size_t>(surface->pitch),
                              .format = surface->format->Rshift == 0 ? diorama::PixelFormat::rgba
                                                                     : diorama::PixelFormat::bgra});
        SDL_UpdateWindowSurface(window);
        SDL_Delay(10); // Nothing else here waits for the display.
    }
}

} // namespace

int main(int argc, char** argv) {
    const bool vulkan = argc > 1 && std::string_view(argv[1]) == "vulkan";
    SDL_Window* window = SDL_CreateWindow("Own loop", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960,
                                          540, SDL_WINDOW_RESIZABLE | (vulkan ? SDL_WINDOW_VULKAN : 0));
    int status = 0;
    try {
        if (window == nullptr) {
            throw diorama::Error(SDL_GetError());
        }
        play(window, vulkan);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "own_loop: %s\n", error.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}
