#pragma once

#include <diorama/app/app_options.hpp>

#include <filesystem>

namespace diorama::cli {

struct ViewOptions {
    std::filesystem::path file;
    AppOptions app;
};

/// Shows a file in a window until the user closes it.
int run_view(const ViewOptions& options);

} // namespace diorama::cli
