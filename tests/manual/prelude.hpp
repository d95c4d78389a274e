#pragma once

#include <diorama/diorama.hpp>

// What any C++ sample in the manual may use without declaring it. The samples are never linked.

namespace diorama::test {}

using namespace diorama;
using namespace diorama::test;

extern App app;
extern Assets assets;
extern Frame frame;
extern Renderer renderer;
extern Resources resources;
extern Scene scene;
extern TextureId hero;
extern double dt;
