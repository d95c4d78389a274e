// This must compile with no warning: the headers after the macros of Windows, Xlib and Qt, in a program whose
// own names are those of the library's modules.

#include <algorithm>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <variant>
#include <vector>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define None 0L
#define Status int
#define Bool int
#define Always 2
#define KeyPress 2
#define emit
#define signals public
#define slots

#include <diorama/diorama.hpp>

using namespace diorama;

int app, content, core, cpu, draw, editor, image, io, plan, render, scene, shader, vulkan;

int sum(Frame& frame) {
    frame.draw({.position = (Rect(0, 0, 8, 8).max)()});
    return app + content + core + cpu + draw + editor + image + io + plan + render + scene + shader + vulkan;
}
