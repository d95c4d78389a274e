// The renderer in a program's own SDL loop. A click moves the square.
#include <SDL.h>
#include <diorama/diorama.hpp>
using namespace diorama;

int main(int, char**) {
    SDL_Window* window = SDL_CreateWindow("SDL loop", 64, 64, 640, 360, SDL_WINDOW_RESIZABLE);
    Renderer renderer;
    const Resources resources;
    Frame frame(resources, {}, {.size = {320, 180}, .background = Color::rgb(0x14182b)});
    Sprite square{.position = {160, 90}, .size = {40, 40}, .color = Color::rgb(0xffcf5c)};
    for (bool open = true; open; SDL_Delay(10)) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0; open = open && event.type != SDL_QUIT) {
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                square.position = *frame.viewport().screen_to_world({event.button.x, event.button.y});
            }
        }
        const SDL_Surface* to = SDL_GetWindowSurface(window);
        if (to == nullptr || to->format->Rmask != 0xff0000 || to->format->BytesPerPixel != 4) {
            SDL_Log("found no window of BGRA pixels: %s", SDL_GetError());
            return 1;
        }
        square.rotation = degrees(SDL_GetTicks() * 0.045);
        frame.clear();
        frame.set_output({.size = {to->w, to->h}});
        frame.draw(square);
        renderer.draw(frame, {to->pixels, {to->w, to->h}, static_cast<size_t>(to->pitch), PixelFormat::bgra});
        SDL_UpdateWindowSurface(window);
    }
}
