#include "shot.hpp"

#include "printing.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::cli {
namespace {

Output output_of(const ShotOptions& options, Size natural) {
    const Vec2 exact = options.size.value_or(natural).vec() * options.scale;
    const Vec2 size{std::max(1.0, std::round(exact.x)), std::max(1.0, std::round(exact.y))};
    const int most = options.region ? limits::output_side : limits::picture_side;
    if (std::max(size.x, size.y) > most) {
        throw Error(fmt::format("an output of {} x {} pixels is past the limit of {} pixels a side{}", size.x,
                                size.y, most, options.region ? "" : "; draw it in parts with --region"));
    }
    return {{static_cast<int>(size.x), static_cast<int>(size.y)}, options.scale, options.region};
}

} // namespace

Shot::Shot(const ShotOptions& options)
    : file_(options.file), assets_(resources_, report),
      document_(open_document(file_, assets_, options.selection)), frame_(resources_) {
    on_behalf_of(file_, [&] {
        if (options.text) {
            document_->write(*options.text);
        }
        frame_.set_output(output_of(options, document_->size()));
        document_->advance_to(options.time, frame_.output());
        if (!options.only_layers.empty()) {
            document_->show_only(options.only_layers);
        }
        for (const std::string& layer : options.hidden_layers) {
            document_->set_visible(layer, false);
        }
        for (const std::string& line : document_->undrawn()) {
            report(Severity::warning, Error(file_.string(), {}, line).what());
        }
    });
}

void Shot::advance_to(double time) {
    on_behalf_of(file_, [&] { document_->advance_to(time, frame_.output()); });
}

const Frame& Shot::build() {
    frame_.clear();
    on_behalf_of(file_, [&] { document_->draw(frame_); });
    return frame_;
}

} // namespace diorama::cli
