#pragma once

#include "support/errors.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/scene/scene.hpp>

#include <gtest/gtest.h>

namespace diorama::test {

/// An empty scene, and a frame of 100 by 100 pixels to draw it to.
class SceneTest : public ::testing::Test {
protected:
    Entity at(Vec3 position, Entity parent = {}) {
        const Entity entity = scene.create({}, parent);
        scene.transform(entity).position = position;
        return entity;
    }

    template <class T>
    Entity with(T component) {
        const Entity entity = scene.create();
        scene.add(entity, std::move(component));
        return entity;
    }

    /// The first camera that a draw gives the frame.
    Camera shown(double blend = 1) {
        frame.clear();
        scene.draw(frame, blend);
        return frame.cameras().empty() ? throw Error("no camera was shown") : frame.cameras().front();
    }

    Resources resources;
    Scene scene{resources};
    Frame frame{resources, {.size = {100, 100}}};
};

} // namespace diorama::test
