#include "view_document.hpp"

#include <utility>

namespace diorama::cli {

ViewDocument::ViewDocument(std::filesystem::path file, const Assets& assets)
    : file_(std::move(file)), assets_(std::make_unique<Assets>(assets.scope())) {
    open();
    layers_ = document_->layers();
}

void ViewDocument::open() {
    auto scope = std::make_unique<Assets>(assets_->scope());
    document_ = open_document(file_, *scope);
    assets_ = std::move(scope);
}

void ViewDocument::toggle_layer(std::size_t index) {
    const DocumentLayer layer = layers_[index];
    document_->set_visible(layer.name, !layer.visible);
    switched_[layer.name] = !layer.visible;
    layers_ = document_->layers();
}

void ViewDocument::follow_files(double time) {
    // An error counts too, since it may be only that a sheet has lost a layer that was switched.
    const std::pair now(assets_->revision(), assets_->errors().size());
    if (std::exchange(followed_, now) == now) {
        return;
    }
    try {
        if (!document_->refresh()) {
            open();
            document_->step(time);
        }
        for (const DocumentLayer& layer : document_->layers()) {
            if (const auto own = switched_.find(layer.name);
                own != switched_.end() && own->second != layer.visible) {
                document_->set_visible(layer.name, own->second);
            }
        }
    } catch (const Error& error) {
        if (now.second == 0 && assets_->log()) {
            assets_->log()(Severity::error, error.what());
        }
    }
    layers_ = document_->layers();
    assets_->release_unused();
}

} // namespace diorama::cli
