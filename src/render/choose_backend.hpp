#pragma once

#include "plan/executor.hpp"

#include <diorama/render/renderer.hpp>

#include <memory>

namespace diorama::internal::render {

struct Chosen {
    Backend backend = Backend::null;
    std::unique_ptr<plan::Executor> executor;
};

/// Starts the backend that the options ask for.
Chosen choose_backend(const RendererOptions& options);

} // namespace diorama::internal::render
