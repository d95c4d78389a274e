#pragma once

struct Lamp {
    float power;
};
